"""Vector charts: axes, and marks placed in the data's own units."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf import theme
from planner.exporting.pdf.callouts import Callouts, Point
from planner.exporting.pdf.layout import Block, Box
from planner.exporting.pdf.text import CENTRE, RIGHT, text_width, write


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: Callable[[float], str] | None
    """None leaves the axis without ticks."""
    title: str = ""
    least_step: float = 0.01

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)

    def ticks(self, most: int) -> dict[float, str]:
        if self.label is None:
            return {}
        rough = max((self.high - self.low) / most, self.least_step)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return {number * step: self.label(number * step) for number in steps}


def padded(values: Sequence[float], below: float, above: float) -> tuple[float, float]:
    """The ends of an axis that holds the values and zero, with shares of its length to spare."""
    low, high = min(0, *values), max(0, *values)
    length = high - low or 1
    return low - below * length, high + above * length


class Plot:
    """The area inside a chart's axes. Labels keep clear of what was drawn on it."""

    def __init__(self, canvas: Canvas, area: Box, x: Axis, y: Axis) -> None:
        self.canvas, self.area, self.x, self.y = canvas, area, x, y
        self.callouts = Callouts(area)
        self._captions: list[Box] = []

    def at(self, point: Point) -> Point:
        return (
            self.area.left + self.x.share(point[0]) * self.area.width,
            self.area.bottom + self.y.share(point[1]) * self.area.height,
        )

    def line(
        self, points: Sequence[Point], colour: Color, width: float, dashed: bool = False
    ) -> None:
        canvas = self.canvas
        path = canvas.beginPath()
        path.moveTo(*self.at(points[0]))
        for point in points[1:]:
            path.lineTo(*self.at(point))
        canvas.saveState()
        canvas.setStrokeColor(colour)
        canvas.setLineWidth(width)
        canvas.setLineJoin(1)
        canvas.setDash([2.5, 2.5] if dashed else [])
        canvas.drawPath(path)
        canvas.restoreState()
        self.callouts.avoid_line([self.at(point) for point in points])

    def shade(self, corner: Point, opposite: Point, colour: Color) -> Box:
        (left, bottom), (right, top) = self.at(corner), self.at(opposite)
        box = Box(left, bottom, right - left, top - bottom)
        box.fill(self.canvas, colour)
        return box

    def bar(self, left: float, right: float, height: float, colour: Color) -> None:
        self.callouts.avoid(self.shade((left, 0), (right, height), colour))

    def dot(self, point: Point, colour: Color, radius: float = 3.4) -> None:
        x, y = self.at(point)
        self.canvas.setFillColor(colour)
        self.canvas.setStrokeColor(theme.WHITE)
        self.canvas.setLineWidth(1)
        self.canvas.circle(x, y, radius, stroke=1, fill=1)
        self.callouts.avoid(Box(x - radius, y - radius, 2 * radius, 2 * radius))

    def label(self, point: Point, colour: Color, title: str, *notes: str) -> None:
        """Earlier labels get the better places."""
        self.callouts.add(self.at(point), colour, title, notes)

    def caption(self, point: Point, colour: Color, text: str) -> None:
        """A label that stays where it is put, to the right of the point."""
        (x, y), style = self.at(point), theme.LABEL.coloured(colour)
        write(self.canvas, text, style, x + 4, y - 3)
        box = Box(x, y - 7, text_width(text, style) + 8, 14)
        self._captions.append(box)
        self.callouts.avoid(box)

    def axes(self) -> None:
        area, canvas = self.area, self.canvas
        for value, text in _y_ticks(self.y, area.height).items():
            write(canvas, text, theme.SMALL, area.left - 6, self.at((0, value))[1] - 2.5, RIGHT)
        self.line([(self.x.low, 0), (self.x.high, 0)], theme.MUTED, 0.6)
        for value, text in self.x.ticks(int(area.width // 48)).items():
            x = self.at((value, 0))[0]
            Box(x - 0.25, area.bottom - 3, 0.5, 3).fill(canvas, theme.GREY)
            half = text_width(text, theme.SMALL) / 2
            x = min(max(x, area.left + half), area.right - half)
            write(canvas, text, theme.SMALL, x, area.bottom - 12, CENTRE)
        middle = area.left + area.width / 2
        write(canvas, self.x.title, theme.SMALL, middle, area.bottom - 24, CENTRE)

    def finish(self) -> None:
        """The labels, then a faint grid that breaks around them."""
        area = self.area
        labels = sorted(self.callouts.draw(self.canvas) + self._captions, key=lambda box: box.left)
        self.canvas.saveState()
        for value in _y_ticks(self.y, area.height):
            left, level = area.left, self.at((0, value))[1]
            gaps = [(box.left, box.right) for box in labels if box.bottom < level < box.top]
            for start, end in (*gaps, (area.right, area.right)):
                Box(left, level - 0.25, start - left, 0.5).fill(self.canvas, theme.GRID)
                left = end
        self.canvas.restoreState()


class Chart(Block):
    """`paint` draws the marks, and calls `Plot.axes` once any background is down."""

    def __init__(
        self, x: Axis, y: Axis, paint: Callable[[Plot], None], least: float, give: float
    ) -> None:
        self.x, self.y, self.paint, self.least, self.give = x, y, paint, least, give

    def height(self, width: float) -> float:
        return self.least

    def draw(self, canvas: Canvas, box: Box) -> None:
        area = box.inset(0, 27, 0, 3)
        labels = _y_ticks(self.y, area.height).values()
        margin = max((text_width(label, theme.SMALL) + 6 for label in labels), default=0)
        plot = Plot(canvas, area.inset(margin, 0, 0, 0), self.x, self.y)
        self.paint(plot)
        plot.finish()


def _y_ticks(axis: Axis, height: float) -> dict[float, str]:
    return axis.ticks(min(int(height // 20), 8))
