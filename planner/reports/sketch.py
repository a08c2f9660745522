"""Charts and tables drawn in characters, for the app and the commands to colour."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import groupby, pairwise
from math import ceil

from planner.common.figures import Money, count, printable
from planner.reports.exhibits import (
    Bars,
    Cell,
    Chart,
    Curve,
    Grid,
    Histogram,
    Plot,
    Point,
    Timeline,
    Unit,
)


class Ink(Enum):
    TEXT = auto()
    AXIS = auto()
    MAIN = auto()
    MAIN_FAINT = auto()
    LOSS = auto()
    LOSS_FAINT = auto()
    SECOND = auto()
    THIRD = auto()


Stroke = tuple[str, Ink]
Rows = list[list[Stroke]]
Ticks = Sequence[tuple[int, str]]
"""Labels under the axis, by position. Where two would touch, the earlier in the list wins."""

_RISING, _FALLING, _SHADES = " ▁▂▃▄▅▆▇█", " ▔▔▀▀▀███", "\u00a0░▒▓█"
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = 0x2800
_WIDEST_LINES, _CELL_BAR = 76, 16
_NEGLIGIBLE = 0.01
"""An end of the axis within this share of its length from zero is labelled 0."""


def draw(exhibit: Chart | Bars, money: Money, width: int, height: int) -> Rows:
    """`height` is that of a chart above its axis."""
    margin = max(len(money.short(-888_000)), 6)
    room = max(width - margin - 2, 8)
    match exhibit:
        case Bars():
            return _bars(exhibit, width)
        case Plot():
            return _lines(exhibit, money, min(room, _WIDEST_LINES), height)
        case Histogram():
            shares, ticks = _histogram(exhibit, money, room)
            return _framed(_columns(shares, height)[0], {}, ticks, room)
    columns, ticks = (
        _curve(exhibit, room) if isinstance(exhibit, Curve) else _periods(exhibit, room)
    )
    rows, levels = _columns(columns, height)
    return _framed(rows, {row: money.short(level) for row, level in levels.items()}, ticks, room)


def table(grid: Grid, width: int) -> tuple[list[str], list[list[str]], str]:
    """The header, the rows and the alignment of the columns that fit in so many characters."""
    rows = []
    for row in grid.cells():
        rows.append([_written(cell) for cell in row])
        if any(cell.warning for cell in row):
            rows.append([cell.warning and f"  {cell.warning}" for cell in row])
    widths = {
        place: max(map(len, texts)) + 2 for place, texts in enumerate(zip(*rows, strict=True))
    }
    for place in grid.spare:
        if sum(widths.values()) - 2 > width:
            widths.pop(place, None)
    header, *body = ([row[place] for place in widths] for row in rows)
    return header if any(header) else [], body, "".join(map(grid.side, widths))


def _written(cell: Cell) -> str:
    if cell.bar:
        start, end = (round(share * _CELL_BAR) for share in cell.bar)
        drawn = "▇" * (end - start) or "·" * (cell.bar[1] > cell.bar[0])
        return drawn.rjust(end).ljust(_CELL_BAR)
    return cell.text if cell.heat is None else f"{cell.text} {_SHADES[ceil(cell.heat * 4)]}"


def _framed(rows: Rows, levels: Mapping[int, str], ticks: Ticks, width: int) -> Rows:
    margin = max(map(len, levels.values()), default=0)
    line, taken = [" "] * width, set[int]()
    for place, label in ticks:
        start = max(min(place, width - len(label)), 0)
        if len(label) <= width and taken.isdisjoint(range(start - 2, start + len(label) + 2)):
            line[start : start + len(label)] = label
            taken.update(range(start, start + len(label)))
    framed = [
        [(f"{levels.get(number, ''):>{margin}} │" * bool(levels), Ink.AXIS), *_joined(row)]
        for number, row in enumerate(rows)
    ]
    return [*framed, [(" " * (margin + 2) * bool(levels) + "".join(line), Ink.AXIS)]]


def _joined(row: list[Stroke]) -> list[Stroke]:
    return [("".join(text for text, _ in run), ink) for ink, run in groupby(row, lambda s: s[1])]


def _ink(amount: float, bright: bool = True) -> Ink:
    if amount < 0:
        return Ink.LOSS if bright else Ink.LOSS_FAINT
    return Ink.MAIN if bright else Ink.MAIN_FAINT


def _columns(columns: Sequence[tuple[float, Ink]], height: int) -> tuple[Rows, dict[int, float]]:
    """They rise or fall from zero. Also gives the rows of zero and of the extremes."""
    values = [0, *(value for value, _ in columns)]
    high, low = max(values), min(values)
    if -low < high / (4 * height):  # Too shallow to be worth a row.
        low = 0
    above = round(height * high / (high - low)) if low else height
    above = min(max(above, int(high > 0)), height - int(low < 0))
    step = max(high / max(above, 1), -low / max(height - above, 1)) or 1.0
    levels = {height - 1: low, max(above - 1, 0): 0.0}
    if high:
        levels[above - 1 - min(int(high / step - 1e-9), above - 1)] = high
    rows = [[(_block(v / step, above - row), ink) for v, ink in columns] for row in range(height)]
    return rows, levels


def _block(rows: float, level: int) -> str:
    """The part of a column `rows` high that lies in a row; level 1 is the first above zero."""
    if level > 0:
        eighths = round((rows - level + 1) * 8)
        return _RISING[min(max(eighths, int(level == 1 and rows > 0)), 8)]
    return _FALLING[min(max(round((level - rows) * 8), 0), 8)]


def _periods(timeline: Timeline, width: int) -> tuple[list[tuple[float, Ink]], Ticks]:
    """As many of the last as fit."""
    periods = timeline.periods[-(width // 2) :]
    pitch = min(width // max(len(periods), 1), 8)
    columns = [(each, _ink(each)) for _, value in periods for each in [*[value] * (pitch - 1), 0]]
    return columns, [(place * pitch, name) for place, (name, _) in enumerate(periods)]


def _curve(curve: Curve, width: int) -> tuple[list[tuple[float, Ink]], Ticks]:
    """The chosen part is bright. A long fall is cut off, or it would flatten the peak."""
    points, chosen = curve.points, curve.chosen.point[0]
    peak, top = max(points, key=lambda point: point[1])
    floor = -max(abs(y) for x, y in points if x <= peak) / 2
    fallen = (x for x, y in points if top > 0 and x > max(peak, chosen) and y < floor)
    end = next(fallen, points[-1][0])
    values = [_height_at(points, end * (place + 1) / width) for place in range(width)]
    columns = [
        (value, _ink(value, end * place / width < chosen)) for place, value in enumerate(values)
    ]
    mark = [(round(chosen / end * width) - 1, f"▲ {count(chosen)}")] if chosen else []
    return columns, [*mark, (0, "0"), (width, count(end))]


def _height_at(points: Sequence[Point], x: float) -> float:
    place = min(bisect_left(points, x, key=lambda point: point[0]), len(points) - 1)
    (x0, y0), (x1, y1) = points[max(place - 1, 0)], points[place]
    return y0 + (x - x0) / (x1 - x0 or 1) * (y1 - y0)


def _histogram(
    histogram: Histogram, money: Money, width: int
) -> tuple[list[tuple[float, Ink]], Ticks]:
    """The range around the expected amount is bright."""
    edges, expected = histogram.edges, histogram.expected.point[0]
    left, right = edges[0], edges[-1]
    low, high = histogram.expected.span or (left, right)
    step = (right - left) / width
    columns = [
        (histogram.shares[bisect_right(edges, x) - 1], _ink(x, low <= x <= high))
        for x in (left + (place + 0.5) * step for place in range(width))
    ]
    mark = int((expected - left) / step), f"▲ {money.whole(expected)}"
    return columns, [mark, (0, money.short(left)), (width, money.short(right))]


def _lines(plot: Plot, money: Money, width: int, height: int) -> Rows:
    """In braille dots, two by four to a character, since columns would hide each other."""
    points = [point for line in plot.lines for point in line.points]
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    left, right, low, high = min(xs), max(xs), min(0, *ys), max(0, *ys)

    def dot(x: float, y: float) -> Point:
        across, up = (x - left) / (right - left or 1), (y - low) / (high - low or 1)
        return across * (2 * width - 1), (1 - up) * (4 * height - 1)

    def level(unit: Unit, end: float) -> str:
        return unit.short(end if abs(end) > _NEGLIGIBLE * (high - low) else 0, money)

    cells: dict[tuple[int, int], tuple[int, Ink]] = {}
    legend = []
    for number, line in enumerate(plot.lines):
        ink = (Ink.THIRD, Ink.SECOND)[number % 2] if number else Ink.MAIN
        legend.append((f"{'⠂⠂' if number else '⠒⠒'} {printable(line.name)}  ", ink))
        for x, y in _traced([dot(*point) for point in line.points])[:: 2 if number else 1]:
            dots, owner = cells.get((y // 4, x // 2), (_BRAILLE, ink))
            if owner is ink:
                cells[y // 4, x // 2] = dots | _DOTS[y % 4][x % 2], ink
    drawn = ((cells.get((y, x), (ord(" "), Ink.TEXT)) for x in range(width)) for y in range(height))
    rows = [[(chr(dots), ink) for dots, ink in row] for row in drawn]
    levels = {0: level(plot.up, high), height - 1: level(plot.up, low)}
    ticks = [(0, plot.across.short(left, money)), (width, plot.across.short(right, money))]
    return _framed(rows, levels, ticks, width) + [legend] * (len(legend) > 1)


def _traced(points: Sequence[Point]) -> list[tuple[int, int]]:
    dots = [(round(x), round(y)) for x, y in points[:1]]
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = max(round(abs(x1 - x0)), round(abs(y1 - y0)), 1)
        dots += [
            (round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps))
            for step in range(1, steps + 1)
        ]
    return list(dict.fromkeys(dots))


def _bars(exhibit: Bars, width: int) -> Rows:
    """A row each. A bar below zero goes left."""
    if not exhibit.bars:
        return []
    values = [bar.value or 0 for bar in exhibit.bars]
    labels = min(max(len(bar.label) for bar in exhibit.bars), width // 3)
    texts = max(len(bar.text) for bar in exhibit.bars)
    room = min(max(width - labels - texts - 3, 6), 40)
    low, high = min(0, *values), max(0, *values)
    scale = room / (high - low or 1)
    zero = round(-low * scale)
    rows = []
    for bar, value in zip(exhibit.bars, values, strict=True):
        drawn = "▇" * round(abs(value) * scale) or "·" * bool(value)
        drawn = drawn.rjust(zero) if value < 0 else " " * zero + drawn
        label = bar.label if len(bar.label) <= labels else bar.label[: labels - 1] + "…"
        rows.append(
            [
                (printable(label).ljust(labels + 1), Ink.TEXT),
                (drawn.ljust(room + 2), _ink(value)),
                (printable(bar.text), Ink.TEXT),
            ]
        )
    return rows
