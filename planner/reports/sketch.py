"""Plots and bars drawn in characters, for the app and the commands to colour."""

from collections.abc import Sequence
from itertools import pairwise

from planner.common.figures import Money, printable
from planner.reports.exhibits import Bars, Plot

AXIS = -1
Stroke = tuple[str, int]
"""Some text, and which line of a plot it belongs to; `AXIS` for none."""

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_BRAILLE = 0x2800
_NEGLIGIBLE = 0.01
"""An end of the axis within this share of its length from zero is labelled 0."""


def plot(exhibit: Plot, money: Money, width: int, height: int) -> list[list[Stroke]]:
    """The lines in braille dots, two by four to a character, then the axis and a legend."""
    points = [point for line in exhibit.lines for point in line.points]
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    left, right, low, high = min(xs), max(xs), min(0, *ys), max(0, *ys)
    top, bottom = (
        exhibit.up.short(end if abs(end) > _NEGLIGIBLE * (high - low) else 0, money)
        for end in (high, low)
    )
    margin = max(len(top), len(bottom))
    width = max(width - margin - 2, 8)

    def dot(x: float, y: float) -> tuple[float, float]:
        across, up = (x - left) / (right - left or 1), (y - low) / (high - low or 1)
        return across * (2 * width - 1), (1 - up) * (4 * height - 1)

    cells: dict[tuple[int, int], tuple[int, int]] = {}
    for number, line in enumerate(exhibit.lines):
        for x, y in _traced([dot(*point) for point in line.points], dotted=number > 0):
            dots, owner = cells.get((y // 4, x // 2), (0, number))
            if owner == number:
                cells[y // 4, x // 2] = dots | _DOTS[y % 4][x % 2], number
    rows = []
    for row in range(height):
        label = {0: top, height - 1: bottom}.get(row, "")
        drawn = (cells.get((row, column), (0, AXIS)) for column in range(width))
        strokes = [(chr(_BRAILLE + dots) if dots else " ", owner) for dots, owner in drawn]
        rows.append([(f"{label:>{margin}} │", AXIS), *strokes])
    first, last = exhibit.across.short(left, money), exhibit.across.short(right, money)
    rows.append([(" " * (margin + 2) + first + last.rjust(width - len(first)), AXIS)])
    legend = [
        (f"{'⠂⠂' if number else '⠒⠒'} {printable(line.name)}  ", number)
        for number, line in enumerate(exhibit.lines)
    ]
    return [*rows, legend] if len(legend) > 1 else rows


def _traced(points: Sequence[tuple[float, float]], dotted: bool) -> list[tuple[int, int]]:
    dots = [(round(x), round(y)) for x, y in points[:1]]
    for (x0, y0), (x1, y1) in pairwise(points):
        steps = max(round(abs(x1 - x0)), round(abs(y1 - y0)), 1)
        dots += [
            (round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps))
            for step in range(1, steps + 1)
        ]
    return list(dict.fromkeys(dots))[:: 2 if dotted else 1]


def bars(exhibit: Bars, width: int) -> list[list[Stroke]]:
    """A row each. A bar below zero goes left, as line 1."""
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
                (printable(label).ljust(labels + 1), AXIS),
                (drawn.ljust(room + 2), int(value < 0)),
                (printable(bar.text), AXIS),
            ]
        )
    return rows
