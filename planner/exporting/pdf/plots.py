"""Each kind of chart, drawn."""

import math
from itertools import cycle, pairwise

from reportlab.platypus import Flowable

from planner.common.figures import Money, count
from planner.exporting.pdf import theme
from planner.exporting.pdf.chart import Axis, ChartArea, ChartFrame, padded
from planner.exporting.pdf.text import paragraph, shortened
from planner.reports.exhibits import Chart, Curve, Histogram, Line, Plot, Point, Timeline, Unit

_LONGEST_NAME = 170.0
_PENS = ((theme.MUTED, 1, True), (theme.INK, 0.8, False), (theme.GREY, 0.6, False))
"""The colour, width and dashes of the lines after the first."""
# A histogram's heights, as multiples of its tallest bar.
_RANGE_LINE, _TOP = 1.12, 1.45


def drawn(chart: Chart, money: Money) -> Flowable:
    match chart:
        case Curve():
            return _curve(chart, money)
        case Histogram():
            return _histogram(chart, money)
        case Timeline() if chart.periods:
            return _timeline(chart, money)
        case Plot() if any(line.points for line in chart.lines):
            return _lines(chart, money)
    return paragraph("There is nothing to draw.", theme.NOTE)


def _curve(curve: Curve, money: Money) -> ChartFrame:
    chosen, markers = curve.chosen, (curve.chosen, *curve.others)
    xs, ys = zip(*curve.points, *(marker.point for marker in markers), strict=True)
    x = Axis(0, 1.02 * max(*xs, 1), count, curve.axis, least_step=1)
    headroom = 0.1 if chosen.span else 0.24
    y = Axis(*padded([*ys, *(chosen.span or ())], 0.08, headroom), money.short)

    def paint(area: ChartArea) -> None:
        area.shade((x.low, y.low), (x.high, 0), theme.LOSS_WASH)
        area.axes()
        area.line(curve.points, theme.TEAL_SOFT if max(ys) > 0 else theme.LOSS_SOFT, 1.6)
        if taken := [point for point in curve.points if point[0] <= chosen.point[0]]:
            area.line(taken, theme.INKS[chosen.tone], 2.2)
        for marker in markers:
            colour = theme.INKS[marker.tone]
            if marker.span:
                area.whisker(*((marker.point[0], end) for end in marker.span), colour=colour)
            area.dot(marker.point, colour, 4.4 if marker is chosen else 3.4)
            area.label(marker.point, colour, marker.label, *marker.notes)

    return ChartFrame(x, y, paint, 150)


def _histogram(histogram: Histogram, money: Money) -> ChartFrame:
    expected, tallest = histogram.expected, max(histogram.shares)
    ends = [*histogram.edges, *(expected.span or ())]
    x = Axis(*padded(ends, 0.04, 0.04), money.short, histogram.axis)
    bars = [
        (left, right - 0.12 * (right - left), share / tallest)
        for (left, right), share in zip(pairwise(histogram.edges), histogram.shares, strict=True)
    ]

    def paint(area: ChartArea) -> None:
        if min(ends) < 0:
            area.shade((x.low, 0), (0, _TOP), theme.LOSS_WASH)
            area.label((x.low, _TOP), theme.LOSS, histogram.loss_label)
        for left, right, height in bars:
            if left < 0:
                area.bar(left, min(right, 0), height, theme.LOSS_SOFT)
            if right > 0:
                area.bar(max(left, 0), right, height, theme.TEAL_SOFT)
        area.axes()
        top, colour = (expected.point[0], _RANGE_LINE), theme.INKS[expected.tone]
        area.line([(top[0], 0), top], colour, 0.7, dashed=True)
        if expected.span:
            area.whisker(*((end, _RANGE_LINE) for end in expected.span), colour=colour)
        area.dot(top, colour, 4.4)
        area.label(top, colour, expected.label, *expected.notes)
        left, right, height = max(bars, key=lambda bar: bar[2])
        area.label(((left + right) / 2, height), theme.MUTED, histogram.peak_label)

    return ChartFrame(x, Axis(0, _TOP, None), paint, 160)


def _timeline(timeline: Timeline, money: Money) -> ChartFrame:
    names, values = zip(*timeline.periods, strict=True)

    def paint(area: ChartArea) -> None:
        for place, value in enumerate(values):
            colour = theme.LOSS_SOFT if value < 0 else theme.TEAL_SOFT
            area.bar(place - 0.4, place + 0.4, value, colour)
        area.axes()

    x = Axis(-0.5, len(names) - 0.5, lambda place: names[round(place)], least_step=1)
    return ChartFrame(x, _axis(values, Unit.MONEY, money, 0.08), paint, 150)


def _lines(plot: Plot, money: Money) -> ChartFrame:
    lines = [line for line in plot.lines if line.points]
    xs, ys = zip(*(point for line in lines for point in line.points), strict=True)
    x, y = _axis(xs, plot.across, money, 0, plot.axis), _axis(ys, plot.up, money, 0.03)
    pens = [(lines[0], (theme.TEAL, 2.2, False)), *zip(lines[1:], cycle(_PENS))]

    def paint(area: ChartArea) -> None:
        area.shade((0, y.low), (plot.shaded, y.high), theme.TEAL_WASH)
        area.axes()
        for line, pen in reversed(pens):
            area.line(line.points, *pen)
        for line, (colour, _, _) in pens:
            anchor = line.named_at or _middle(line)
            if line.named_at or len(line.points) == 1:
                area.dot(anchor, colour, 3)
            name = shortened(line.name, theme.LABEL, _LONGEST_NAME)
            area.label(anchor, theme.MUTED if colour is theme.GREY else colour, name)

    return ChartFrame(x, y, paint, 180)


def _axis(
    values: tuple[float, ...], unit: Unit, money: Money, spare: float, title: str = ""
) -> Axis:
    low, high = padded(values, spare * (min(values) < 0), spare)
    return Axis(low, high if high > low else low + 1, lambda v: unit.short(v, money), title, 0)


def _middle(line: Line) -> Point:
    """Just past it, as curves that are compared tend to meet at both ends."""
    place = 0.55 * (len(line.points) - 1)
    (x, y), (next_x, next_y) = line.points[int(place)], line.points[math.ceil(place)]
    return x + place % 1 * (next_x - x), y + place % 1 * (next_y - y)
