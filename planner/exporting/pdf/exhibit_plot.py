"""An exhibit's lines as a chart."""

import math
from itertools import cycle

from planner.common.figures import Money
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, Chart, Plot, padded
from planner.exporting.pdf.layout import Block, Stack
from planner.exporting.pdf.text import Text, heading, shortened
from planner.reports import exhibits

_HEIGHT, _LONGEST_NAME = 190.0, 170.0
_OTHERS = ((theme.MUTED, True), (theme.LOSS, False), (theme.INK, True), (theme.TEAL_SOFT, False))


def line_chart(exhibit: exhibits.Plot, money: Money) -> Block:
    title = heading(exhibit.title, exhibit.note)
    lines = [line for line in exhibit.lines if line.points]
    if not lines:
        return Stack(title, Text("There is nothing to draw.", theme.NOTE))
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    pens = list(zip(lines[1:], cycle(_OTHERS)))

    def paint(plot: Plot) -> None:
        plot.axes()
        for line, (colour, dashed) in pens:
            plot.line(line.points, colour, 1, dashed)
        plot.line(lines[0].points, theme.TEAL, 2)
        for line, (colour, _) in [(lines[0], (theme.TEAL, False)), *pens]:
            if len(line.points) == 1:
                plot.dot(line.points[0], colour)
            if line.name:
                plot.label(_anchor(line), colour, shortened(line.name, theme.LABEL, _LONGEST_NAME))

    x = _axis(*padded(xs, 0, 0), exhibit.across, money)
    y = _axis(*padded(ys, 0.04 * (min(ys) < 0), 0.08), exhibit.up, money)
    return Stack(title, Chart(x, y, paint, _HEIGHT, give=0))


def _axis(low: float, high: float, unit: exhibits.Unit, money: Money) -> Axis:
    high = high if high > low else low + 1
    return Axis(low, high, lambda value: unit.short(value, money), least_step=0)


def _anchor(line: exhibits.Line) -> tuple[float, float]:
    """Just past the middle, as curves that are compared tend to meet at both ends."""
    place = 0.55 * (len(line.points) - 1)
    (x, y), (next_x, next_y) = line.points[int(place)], line.points[math.ceil(place)]
    return x + place % 1 * (next_x - x), y + place % 1 * (next_y - y)
