"""Blocks that know their height, and that can grow to share out a page's spare room."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf.theme import GUTTER, HAIRLINE


@dataclass(frozen=True)
class Box:
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    def inset(self, left: float, bottom: float, right: float, top: float) -> Box:
        width, height = self.width - left - right, self.height - bottom - top
        return Box(self.left + left, self.bottom + bottom, width, height)

    def overlaps(self, other: Box) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top

    def fill(self, canvas: Canvas, colour: Color) -> None:
        canvas.setFillColor(colour)
        canvas.rect(self.left, self.bottom, self.width, self.height, stroke=0, fill=1)


class Block(ABC):
    give: float = 0
    """How much taller than its `height` it may grow and still look well."""

    @abstractmethod
    def height(self, width: float) -> float: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None:
        """From the top of a box that is at least `height` tall."""


class Gap(Block):
    def __init__(self, size: float, give: float = 0) -> None:
        self.size, self.give = size, give

    def height(self, width: float) -> float:
        return self.size

    def draw(self, canvas: Canvas, box: Box) -> None:
        pass


class Rule(Gap):
    def __init__(self, colour: Color = HAIRLINE, thickness: float = 0.6) -> None:
        super().__init__(thickness)
        self.colour = colour

    def draw(self, canvas: Canvas, box: Box) -> None:
        Box(box.left, box.top - self.size, box.width, self.size).fill(canvas, self.colour)


class Stack(Block):
    def __init__(self, *blocks: Block, between: Block | None = None) -> None:
        spaced = [part for block in blocks for part in (between, block) if part]
        self.blocks = spaced[1:] if between else spaced
        self.give = sum(block.give for block in self.blocks)

    def height(self, width: float) -> float:
        return sum(block.height(width) for block in self.blocks)

    def draw(self, canvas: Canvas, box: Box) -> None:
        heights = [block.height(box.width) for block in self.blocks]
        growth = min((box.height - sum(heights)) / self.give, 1) if self.give else 0
        top = box.top
        for block, least in zip(self.blocks, heights, strict=True):
            height = least + growth * block.give
            top -= height
            block.draw(canvas, Box(box.left, top, box.width, height))


class Columns(Block):
    """Side by side on a grid of equal columns, of which each block takes its span."""

    def __init__(self, *blocks: Block, spans: Sequence[int] = ()) -> None:
        self.blocks, self.spans = blocks, spans or [1] * len(blocks)
        self.give = max(block.give for block in blocks)

    def height(self, width: float) -> float:
        return max(block.height(share) for block, share in self._shares(width))

    def draw(self, canvas: Canvas, box: Box) -> None:
        left = box.left
        for block, share in self._shares(box.width):
            block.draw(canvas, Box(left, box.bottom, share, box.height))
            left += share + GUTTER

    def _shares(self, width: float) -> list[tuple[Block, float]]:
        column = (width + GUTTER) / sum(self.spans)
        spanned = zip(self.blocks, self.spans, strict=False)
        return [(block, column * span - GUTTER) for block, span in spanned]


class Panel(Block):
    def __init__(self, content: Block, colour: Color, padding: float) -> None:
        self.content, self.colour, self.padding = content, colour, padding

    def height(self, width: float) -> float:
        return self.content.height(width - 2 * self._side) + 2 * self.padding

    def draw(self, canvas: Canvas, box: Box) -> None:
        box.fill(canvas, self.colour)
        self.content.draw(canvas, box.inset(self._side, self.padding, self._side, self.padding))

    _side = 16.0


class Either(Block):
    """The roomy form where the page has room to spare, else the compact one."""

    def __init__(self, compact: Block, roomy: Block, give: float) -> None:
        self.compact, self.roomy, self.give = compact, roomy, give

    def height(self, width: float) -> float:
        return self.compact.height(width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        fits = self.roomy.height(box.width) <= box.height
        (self.roomy if fits else self.compact).draw(canvas, box)


def grid(blocks: Sequence[Block], across: int, gap: Gap) -> Stack:
    rows = (
        Columns(*blocks[first : first + across], spans=[1] * across)
        for first in range(0, len(blocks), across)
    )
    return Stack(*rows, between=gap)
