"""Titled sections, and how they are shared out over pages."""

from collections.abc import Sequence
from functools import cache

from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Box, Gap, Stack
from planner.exporting.pdf.text import Text

_BEFORE_SECTION, _BEFORE_PART = Gap(26, give=22), Gap(18, give=16)
# Each cost is the square of an empty stretch of page, in points, that looks as bad.
_A_PAGE, _A_BREAK_INSIDE = 250**2, 180**2
_CRAMMING = 3.5
"""A point too much on a page, which is then set smaller, looks as bad as so many left empty."""

Section = Sequence[Block]
"""Its parts, between which a page may break."""


def section(title: str, lede: str, first: Block, *others: Block) -> Section:
    ledes = [Gap(5), Text(lede, theme.LEDE)] if lede else []
    return [Stack(Text(title, theme.SECTION), *ledes, Gap(12, give=10), first), *others]


def paginate(sections: Sequence[Section], frame: Box) -> list[Block]:
    """The pages that look best together, as Knuth and Plass break a paragraph into lines."""
    parts = [part for each in sections for part in each]
    gaps = [_BEFORE_PART if n else _BEFORE_SECTION for each in sections for n in range(len(each))]
    heights = [part.height(frame.width) for part in parts]

    def page(first: int, end: int) -> Block:
        spaced = [block for n in range(first, end) for block in (gaps[n], parts[n])]
        return Stack(*spaced[1:])

    def cost(first: int, end: int) -> float:
        free = frame.height - sum(heights[first:end]) - sum(g.size for g in gaps[first + 1 : end])
        misfit = _CRAMMING * free if free < 0 else max(free - page(first, end).give / 2, 0)
        return misfit**2 + _A_PAGE + _A_BREAK_INSIDE * (gaps[first] is _BEFORE_PART)

    @cache
    def best(first: int) -> tuple[float, tuple[int, ...]]:
        """The cost of the parts from `first` on, and where each of their pages ends."""
        choices = (
            (cost(first, end) + best(end)[0], (end, *best(end)[1]))
            for end in range(first + 1, len(parts) + 1)
        )
        return min(choices, default=(0, ()))

    ends = best(0)[1]
    return [page(first, end) for first, end in zip((0, *ends), ends, strict=False)]
