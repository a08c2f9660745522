"""A list of things that always fits its width."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable

from planner.common.figures import printable

Item = TypeVar("Item")

_NARROWEST = 10


class Listing(DataTable[Text], Generic[Item]):
    DEFAULT_CSS = """
    Listing {
        background: transparent;
        overflow-x: hidden;
        scrollbar-gutter: stable;
        &:focus { background-tint: transparent; }
        & > .datatable--header { background: $surface; color: $text-muted; }
    }
    """

    def __init__(self, alignment: str, spare: Sequence[int] = ()) -> None:
        """`alignment` has a < or > for each column. To fit, `spare` ones go, then text is cut."""
        super().__init__(cursor_type="row")
        self._alignment, self._spare = alignment, spare
        self._titles: Sequence[str] = ()
        self._cells: Sequence[Sequence[str]] = ()
        self.items: Sequence[Item] = ()

    @property
    def current(self) -> Item | None:
        return self.items[self.cursor_row] if 0 <= self.cursor_row < len(self.items) else None

    def show(
        self,
        titles: Sequence[str],
        items: Sequence[Item],
        cells: Sequence[Sequence[str]],
        cursor: int | None = None,
    ) -> None:
        self._titles, self.items, self._cells = titles, items, cells
        self._fill(self.cursor_row if cursor is None else cursor)

    def on_resize(self) -> None:
        self._fill(self.cursor_row)

    def _fill(self, cursor: int) -> None:
        widths = self._widths()
        self.clear(columns=True)
        for place, width in widths.items():
            self.add_column(self._cell(self._titles, place), width=width, key=str(place))
        self.add_rows([self._cell(row, place) for place in widths] for row in self._cells)
        self.move_cursor(row=max(min(cursor, len(self._cells) - 1), 0))

    def _cell(self, row: Sequence[str], place: int) -> Text:
        left = self._alignment[place] == "<"
        return Text(
            printable(row[place]),
            justify="left" if left else "right",
            overflow="ellipsis",
            no_wrap=True,
        )

    def _widths(self) -> dict[int, int]:
        widths = {
            place: min(max(cell_len(row[place]) for row in (self._titles, *self._cells)), 40)
            for place in range(len(self._titles))
        }

        def excess() -> int:
            return sum(widths.values()) + 2 * len(widths) + 1 - self.size.width

        def squeeze(least: int) -> None:
            texts = [place for place in widths if self._alignment[place] == "<"]
            while excess() > 0 and texts and max(map(widths.__getitem__, texts)) > least:
                widths[max(texts, key=widths.__getitem__)] -= 1

        squeeze(2 * _NARROWEST)
        for place in self._spare:
            if excess() > 0:
                widths.pop(place, None)
        squeeze(_NARROWEST)
        if widths and excess() < 0:
            widths[0] += min(-excess(), 12)
        return widths
