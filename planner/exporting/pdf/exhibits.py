"""Each kind of exhibit as flowables."""

from collections.abc import Sequence

from reportlab.platypus import Spacer

from planner.common.figures import Money
from planner.exporting.pdf import blocks, plots, table, theme
from planner.exporting.pdf.blocks import RunningTable, Stack
from planner.exporting.pdf.text import RIGHT, OneLine, heading, paragraph, within_lines
from planner.reports.exhibits import (
    Arrangement,
    Bars,
    Beside,
    Exhibit,
    Grid,
    KeyFigures,
    Remarks,
    Section,
    Steps,
    Verdict,
)

_SMALL_PRINT = theme.NOTE.coloured(theme.INK)
_NARROWEST_COLUMN = 150


def stacks(exhibits: Sequence[Exhibit], money: Money, width: float) -> list[Stack]:
    """What a page may break between. A section's title stays with its first exhibit."""
    found = []
    for exhibit in exhibits:
        if isinstance(exhibit, Section):
            first, *rest = stacks(exhibit.exhibits, money, width) or [[]]
            lede = [Spacer(0, 5), paragraph(exhibit.lede, theme.LEDE)] if exhibit.lede else []
            title = [paragraph(exhibit.title, theme.SECTION), *lede, Spacer(0, 12)]
            title[0].spaceBefore = theme.BEFORE_SECTION
            found += [[*title, *first], *rest] if first else []
        elif stack := _stack(exhibit, money, width):
            found.append(stack)
    return found


def _stack(exhibit: Exhibit, money: Money, width: float) -> Stack:
    match exhibit:
        case Verdict():
            return _verdict(exhibit, width)
        case KeyFigures():
            return _key_figures(exhibit, width) if exhibit.figures else []
        case Remarks():
            return _remarks(exhibit, width) if exhibit.points else []
        case Steps():
            style = theme.BODY.strong().coloured(theme.TEAL)
            cells: list[Stack] = [
                [paragraph(f"{number}. {name}", style), Spacer(0, 2), paragraph(words)]
                for number, (name, words) in enumerate(exhibit.steps, 1)
            ]
            return _cards(cells, 3, width, 12) if cells else []
        case Grid():
            return table.grid_table(exhibit, width)
        case Bars():
            return table.bars_table(exhibit, width) if exhibit.bars else []
        case Beside():
            widths = blocks.column_widths(width, exhibit.shares)
            sides = zip(exhibit.exhibits, widths, strict=True)
            return [blocks.columns([_stack(side, money, room) for side, room in sides], widths)]
        case Section():
            return [part for stack in stacks([exhibit], money, width) for part in stack]
    return [*heading(exhibit.title, exhibit.note), plots.drawn(exhibit, money)]


def _verdict(verdict: Verdict, width: float) -> Stack:
    colour, wash = (theme.LOSS, theme.LOSS_WASH) if verdict.loss else (theme.TEAL, theme.TEAL_WASH)
    label = OneLine(verdict.label.upper(), theme.EYEBROW.coloured(wash))
    answer = within_lines(verdict.text, theme.STATEMENT, width - 2 * blocks.PANEL_SIDE, 3)
    stack: Stack = [blocks.panel([label, Spacer(0, 2), answer], colour, width, 13)]
    if verdict.warnings:
        notes: Stack = [OneLine("PLEASE NOTE", theme.EYEBROW.coloured(theme.LOSS))]
        for warning in verdict.warnings:
            notes += [Spacer(0, 2.5), paragraph(warning, _SMALL_PRINT)]
        stack += [Spacer(0, 4), blocks.panel(notes, theme.LOSS_WASH, width, 7)]
    return stack


def _key_figures(exhibit: KeyFigures, width: float) -> Stack:
    tiles: list[Stack] = [
        [
            paragraph(figure.label, _SMALL_PRINT),
            OneLine(figure.value, theme.FIGURE.toned(figure.tone)),
            paragraph(figure.note, theme.NOTE),
        ]
        for figure in exhibit.figures
    ]
    cards = _cards(tiles, {2: 2, 4: 4, 7: 4, 8: 4}.get(len(tiles), 3), width, 8)
    if not exhibit.title:
        return cards
    caveat = OneLine(exhibit.caveat.upper(), theme.EYEBROW.coloured(theme.TEAL), RIGHT)
    halves = blocks.column_widths(width, (1, 1))
    return [blocks.columns([heading(exhibit.title), [Spacer(0, 3.5), caveat]], halves), *cards]


def _remarks(remarks: Remarks, width: float) -> Stack:
    title, points = remarks.title, remarks.points
    match remarks.arrangement:
        case Arrangement.PANEL | Arrangement.CAUTION:
            wash = theme.TEAL_WASH if remarks.arrangement is Arrangement.PANEL else theme.LOSS_WASH
            stack: Stack = [paragraph(title, theme.HEADING.coloured(theme.TEAL))] if title else []
            for point in points:
                stack += [Spacer(0, 4 * bool(stack)), paragraph(point)]
            return [blocks.panel(stack, wash, width, 11)]
        case Arrangement.COLUMNS:
            across = min(2 if len(points) % 3 else 3, int(width // _NARROWEST_COLUMN) or 1)
            style = _SMALL_PRINT if across > 1 else theme.Style(10)
            cells: list[Stack] = [[paragraph(point, style)] for point in points]
            return [*heading(title), *_cards(cells, across, width, 7)]
    rows = [[blocks.capped([paragraph(point, bullet=True)], width)] for point in points]
    ruling = [*blocks.padding(0, 4.5, 0), ("LINEABOVE", (0, 0), (0, 0), 0.6, theme.GREY, "butt")]
    bullets = RunningTable(rows, [width], style=ruling)
    bullets.title = title
    return [*heading(title), bullets]


def _cards(cells: Sequence[Stack], across: int, width: float, gap: float) -> Stack:
    """Each under a hairline."""
    ruled: list[Stack] = [[blocks.rule(), Spacer(0, 4), *cell] for cell in cells]
    return [blocks.columns(ruled, blocks.column_widths(width, [1] * across), gap)]
