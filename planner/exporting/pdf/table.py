"""Tables ruled with hairlines, whose cells are any blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Box, Gap, Rule, Stack
from planner.exporting.pdf.text import RIGHT, Line, Text
from planner.exporting.pdf.theme import Style

_PADDING, _INDENT = 4.0, 5.0


@dataclass(frozen=True)
class Column:
    title: str
    share: float
    """Of the table's width, relative to the other columns."""
    align: float = RIGHT


@dataclass(frozen=True)
class Row:
    cells: Sequence[Block | str]
    """A string is set in `style`: wrapped in the first column, and as a figure in the others."""
    style: Style = theme.BODY
    fill: Color | None = None


class Bar(Block):
    """A cell that shows the stretch from `start` to `end`, as shares of its width."""

    def __init__(self, start: float, end: float, colour: Color) -> None:
        self.start, self.end, self.colour = start, end, colour

    def height(self, width: float) -> float:
        return 10

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.end > self.start:
            length = max((self.end - self.start) * box.width, 0.6)
            left = box.left + self.start * box.width
            Box(left, box.bottom, length, box.height).fill(canvas, self.colour)


class Tinted(Block):
    """A cell with a colour behind it, out to the table's rules."""

    def __init__(self, content: Block, colour: Color) -> None:
        self.content, self.colour = content, colour

    def height(self, width: float) -> float:
        return self.content.height(width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        box.inset(-_INDENT, -_PADDING, -_INDENT, -_PADDING).fill(canvas, self.colour)
        self.content.draw(canvas, box)


def table(columns: Sequence[Column], rows: Sequence[Row], give: float = 8) -> Block:
    """`give` is each row's."""
    titles = [Line(column.title, theme.SMALL, column.align) for column in columns]
    titled = any(column.title for column in columns)
    return Stack(
        _Cells(columns, Row(titles), 0) if titled else Gap(0),
        Rule(theme.GREY),
        Stack(*(_Cells(columns, row, give) for row in rows), between=Rule()),
        Rule(),
    )


def explained(name: str, note: str, style: Style = theme.BODY) -> Block:
    """A cell with small print under its name."""
    return Stack(Text(name, style), Text(note, theme.SMALL))


class _Cells(Block):
    def __init__(self, columns: Sequence[Column], row: Row, give: float) -> None:
        self.fill, self.give = row.fill, give
        total = sum(column.share for column in columns)
        self.cells: list[tuple[Block, float]] = []
        for cell, column in zip(row.cells, columns, strict=True):
            if isinstance(cell, str):
                cell = Line(cell, row.style, column.align) if self.cells else Text(cell, row.style)
            self.cells.append((cell, column.share / total))

    def height(self, width: float) -> float:
        heights = (cell.height(share * width - 2 * _INDENT) for cell, share in self.cells)
        return max(heights) + 2 * _PADDING

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.fill:
            box.fill(canvas, self.fill)
        left = box.left + _INDENT
        for cell, share in self.cells:
            width = share * box.width - 2 * _INDENT
            height = cell.height(width)
            cell.draw(canvas, Box(left, box.bottom + (box.height - height) / 2, width, height))
            left += share * box.width
