"""Blocks that run on from page to page."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from reportlab.pdfgen.canvas import Canvas

from planner.exporting.pdf.layout import Block, Box, Gap, Stack

_BETWEEN = 22.0
_TOGETHER = 3
"""The fewest rows to leave on either side of a page break."""
_MOST_ON_A_PAGE = 80
_SHORT = 0.4
"""Rows that take up less than this share of a page are not split."""


class Run(Block):
    """Rows that a page may break between. `build` sets any range of them under their heading."""

    def __init__(self, rows: range, build: Callable[[range], Block]) -> None:
        self.rows, self.build = rows, build

    def height(self, width: float) -> float:
        return self.build(self.rows).height(width)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.build(self.rows).draw(canvas, box)

    def longer_than(self, height: float, width: float) -> bool:
        return self.fitting(width, height) < len(self.rows)

    def fitting(self, width: float, room: float) -> int:
        """How many rows to set in `room`."""
        counts = range(1, min(len(self.rows), _MOST_ON_A_PAGE) + 1)
        fit = bisect_right(counts, room, key=lambda n: self.build(self.rows[:n]).height(width))
        return fit if fit == len(self.rows) else max(min(fit, len(self.rows) - _TOGETHER), 0)


def flow(blocks: Sequence[Block], frame: Box) -> list[Block]:
    """The pages. A block that is taller than a page, and cannot break, gets one to itself."""
    pages: list[list[Block]] = [[]]
    room, waiting = frame.height, list(reversed(blocks))
    while waiting:
        block, fresh = waiting.pop(), not pages[-1]
        placed: Block | None = None
        rest: Block | None = block
        if isinstance(block, Run) and block.longer_than(_SHORT * frame.height, frame.width):
            count = max(block.fitting(frame.width, room), fresh)
            if fresh or count >= min(_TOGETHER, len(block.rows)):
                placed = block.build(block.rows[:count])
                rest = Run(block.rows[count:], block.build) if block.rows[count:] else None
        elif fresh or block.height(frame.width) <= room:
            placed, rest = block, None
        if placed:
            pages[-1].append(placed)
            room -= placed.height(frame.width) + _BETWEEN
        if rest:
            waiting.append(rest)
            pages.append([])
            room = frame.height
    return [Stack(*page, between=Gap(_BETWEEN)) for page in pages if page]
