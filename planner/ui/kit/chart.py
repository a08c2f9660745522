"""Charts drawn with block characters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.app import RenderResult
from textual.content import Content
from textual.widget import Widget

from planner.ui.kit.text import MUTED, lines, plain

_RISING = " ▁▂▃▄▅▆▇█"
_FALLING = " ▔▔▀▀▀███"


@dataclass(frozen=True)
class Drawing:
    """One value and one style for each character across; None leaves a gap."""

    values: Sequence[float | None]
    styles: Sequence[str]
    ticks: Sequence[tuple[int, str]]
    """Labels under the axis, by position. Where two would touch, the earlier in the list wins."""


class Chart(Widget):
    """Columns that rise or fall from zero."""

    DEFAULT_CSS = "Chart { height: 10; }"
    _AXIS_WIDTH = 7

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw: Callable[[int], Drawing] | None = None
        self._label: Callable[[float], str] = str

    def show(self, draw: Callable[[int], Drawing], label: Callable[[float], str]) -> None:
        """`draw` is given the width; `label` writes a value on the axis."""
        self._draw, self._label = draw, label
        self.refresh()

    def render(self) -> RenderResult:
        height = self.size.height - 1
        axis = max(self._AXIS_WIDTH, len(self._label(-888_000)) + 1)
        if self._draw is None or height < 2 or self.size.width < axis + 8:
            return ""
        width = self.size.width - axis - 1
        drawing = self._draw(width)
        known = [value for value in drawing.values if value is not None]
        high, low = max([0, *known]), min([0, *known])
        if -low < high / (4 * height):  # Too shallow to be worth a row.
            low = 0
        above = round(height * high / (high - low)) if low else height
        above = min(max(above, int(high > 0)), height - int(low < 0))
        step = max(high / max(above, 1), -low / max(height - above, 1)) or 1.0

        marks = {height - 1: low, above - 1 if above else 0: 0.0}
        if high:
            marks[above - 1 - min(int(high / step - 1e-9), above - 1)] = high
        if not low:
            marks.setdefault(height - 1, 0.0)
        rows = []
        for row in range(height):
            label = self._label(marks[row]) if row in marks else ""
            cells = [
                (_cell(value / step, above - row) if value else " ", style)
                for value, style in zip(drawing.values, drawing.styles, strict=True)
            ]
            rows.append(Content.assemble((f"{label:>{axis - 1}} │", MUTED), *cells))
        return lines([*rows, plain(" " * (axis + 1) + _ticks(drawing.ticks, width), MUTED)])


def _cell(rows: float, level: int) -> str:
    """The part of a column `rows` high that lies in a row; level 1 is the first above zero."""
    if level > 0:
        eighths = round((rows - level + 1) * 8)
        return _RISING[min(max(eighths, int(level == 1 and rows > 0)), 8)]
    return _FALLING[min(max(round((level - rows) * 8), 0), 8)]


def _ticks(ticks: Sequence[tuple[int, str]], width: int) -> str:
    line = [" "] * width
    taken: set[int] = set()
    for place, label in ticks:
        start = max(min(place, width - len(label)), 0)
        if len(label) <= width and taken.isdisjoint(range(start - 2, start + len(label) + 2)):
            line[start : start + len(label)] = label
            taken.update(range(start, start + len(label)))
    return "".join(line)


def bars(values: Sequence[float], labels: Sequence[str], width: int) -> Drawing:
    """As many of the last values as fit, a bar each."""
    values, labels = values[-(width // 2) :], labels[-(width // 2) :]
    pitch = min(width // max(len(values), 1), 8)
    cells = [cell for value in values for cell in [*[value] * (pitch - 1), None]]
    styles = ["$error" if (cell or 0) < 0 else "$primary" for cell in cells]
    return Drawing(cells, styles, [(place * pitch, text) for place, text in enumerate(labels)])
