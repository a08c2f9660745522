"""Exhibits that are set in rows: grids, bars and remarks."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf import theme
from planner.exporting.pdf.flow import Run
from planner.exporting.pdf.layout import Block, Box, Gap, Rule, Stack
from planner.exporting.pdf.table import Column, Row, Tinted, table
from planner.exporting.pdf.text import LEFT, RIGHT, Line, Text, heading, text_width
from planner.reports import exhibits

_WIDTH = 495.0
"""Of the text on the narrower paper."""
_MARGINS = 11.0
_WRAPS_FROM = 125.0
_ROW = theme.BODY.leading + 8
_DENSE = theme.BODY.scaled(0.9)


def grid_rows(grid: exhibits.Grid) -> Block:
    header, *body = grid.rows or ((),)
    if not header:
        return heading(grid.title, grid.note)
    cells = [[*row, *[""] * len(header)][: len(header)] for row in body]
    left = [grid.alignment[place : place + 1] == "<" for place in range(len(header))]
    least = _narrowest(_widths(header, cells, theme.BODY), left)
    style = theme.BODY if sum(least.values()) <= _WIDTH else _DENSE
    shares = _shares(_widths(header, cells, style), left, grid.spare)
    columns = [Column(header[p], share, LEFT if left[p] else RIGHT) for p, share in shares.items()]
    rows = [
        Row([Text(row[p], style) if left[p] else _figure(row[p], style) for p in shares])
        for row in cells
    ]
    return _titled_table(grid.title, grid.note, columns, rows)


def bar_rows(chart: exhibits.Bars) -> Block:
    ends = [end for bar in chart.bars for end in (bar.value, bar.low, bar.high) if end is not None]
    low, high = min([0, *ends]), max([0, *ends])
    labels = _room([bar.label for bar in chart.bars], 170)
    texts = _room([bar.text for bar in chart.bars], 160)
    columns = [Column("", labels, LEFT), Column("", _WIDTH - labels - texts), Column("", texts)]
    rows = [
        Row(
            [
                Text(bar.label),
                _Measured(bar, low, high - low or 1),
                Line(bar.text, theme.NOTE if bar.value is None else theme.BODY, RIGHT),
            ]
        )
        for bar in chart.bars
    ]
    return _titled_table(chart.title, chart.note, columns, rows)


def remark_rows(remarks: exhibits.Remarks) -> Block:
    points = [_Bulleted(Text(point)) for point in remarks.points]

    def build(part: range) -> Block:
        body = Stack(*(points[place] for place in part), between=Gap(4.5))
        return Stack(_heading(remarks.title, "", part), Rule(theme.GREY), Gap(6), body)

    return Run(range(len(points)), build)


def _figure(cell: str, style: theme.Style) -> Block:
    if cell[-1:] not in exhibits.SHADES:
        return Line(cell.rstrip(), style, RIGHT)
    return Tinted(
        Line(cell[:-1].rstrip(), style, RIGHT), theme.HEAT[exhibits.SHADES.index(cell[-1])]
    )


def _titled_table(title: str, note: str, columns: Sequence[Column], rows: Sequence[Row]) -> Block:
    def build(part: range) -> Block:
        body = table(columns, rows[part.start : part.stop], give=0)
        return Stack(_heading(title, note, part), body)

    return Run(range(len(rows)), build)


def _heading(title: str, note: str, part: range) -> Block:
    return heading(f"{title} (continued)") if part.start and title else heading(title, note)


def _widths(
    header: Sequence[str], rows: Sequence[Sequence[str]], style: theme.Style
) -> list[float]:
    return [
        max([text_width(title, theme.SMALL), *(text_width(row[place], style) for row in rows)])
        + _MARGINS
        for place, title in enumerate(header)
    ]


def _narrowest(widths: Sequence[float], wraps: Sequence[bool]) -> dict[int, float]:
    return {p: min(width, _WRAPS_FROM) if wraps[p] else width for p, width in enumerate(widths)}


def _shares(
    widths: Sequence[float], wraps: Sequence[bool], spare: Sequence[int]
) -> dict[int, float]:
    """The columns to show. Words wrap before a column is dropped, or a figure is shrunk."""
    least = _narrowest(widths, wraps)
    for place in spare:
        if sum(least.values()) > _WIDTH and len(least) > 1:
            least.pop(place, None)
    free = max(_WIDTH - sum(least.values()), 0)
    wanted = sum(widths[place] - width for place, width in least.items())
    granted = min(free / wanted, 1) if wanted else 0
    each = max(free - wanted, 0) / len(least)
    return {p: width + granted * (widths[p] - width) + each for p, width in least.items()}


def _room(texts: Sequence[str], most: float) -> float:
    return min(max([50, *(text_width(text, theme.BODY) for text in texts)]) + 2 * _MARGINS, most)


class _Bulleted(Block):
    _indent = 14.0

    def __init__(self, text: Text) -> None:
        self.text = text

    def height(self, width: float) -> float:
        return self.text.height(width - self._indent)

    def draw(self, canvas: Canvas, box: Box) -> None:
        Box(box.left + 5, box.top - 7.5, 3, 3).fill(canvas, theme.TEAL_SOFT)
        self.text.draw(canvas, box.inset(self._indent, 0, 0, 0))


class _Measured(Block):
    """A bar from zero with its interval across it, in grey if that holds zero."""

    def __init__(self, bar: exhibits.Bar, start: float, length: float) -> None:
        self.bar, self.start, self.length = bar, start, length

    def height(self, width: float) -> float:
        return 10

    def draw(self, canvas: Canvas, box: Box) -> None:
        def at(value: float) -> float:
            return box.left + (value - self.start) / self.length * box.width

        bar, middle = self.bar, box.bottom + box.height / 2
        if bar.value is not None:
            fill, ink = theme.LOSS_SOFT if bar.value < 0 else theme.TEAL_SOFT, theme.tone(bar.value)
            if bar.low is not None and bar.high is not None and bar.low <= 0 <= bar.high:
                fill, ink = theme.HAIRLINE, theme.MUTED
            Box(at(0), box.bottom, at(bar.value) - at(0), box.height).fill(canvas, fill)
            if bar.low is not None and bar.high is not None:
                Box(at(bar.low), middle - 0.5, at(bar.high) - at(bar.low), 1).fill(canvas, ink)
                for end in (bar.low, bar.high):
                    Box(at(end) - 0.5, middle - 2.5, 1, 5).fill(canvas, ink)
                canvas.circle(at(bar.value), middle, 2.1, stroke=0, fill=1)
        Box(at(0) - 0.3, middle - _ROW / 2, 0.6, _ROW).fill(canvas, theme.MUTED)
