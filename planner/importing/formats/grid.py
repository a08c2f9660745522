"""The form in which every file format hands over its cells."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from planner.common.arrays import Ints
from planner.importing.formats.column import Column

BATCH_CELLS = 40_000

Row = tuple[str, ...]
"""Not a list: the garbage collector stops visiting a tuple of strings, which saves seconds."""


@dataclass(frozen=True)
class Batch:
    rows: list[Row]
    lines: Ints
    done: float


@dataclass(frozen=True)
class MergedCells:
    """A spreadsheet's cell that spans several rows. Its text is on the first only."""

    position: int
    first_line: int
    last_line: int


@dataclass(frozen=True)
class CellGrid:
    header: Row
    batches: Iterator[Batch]
    """The rows under the header."""
    padded_width: int = 0
    """Rows may be this long, if the cells beyond the header are blank."""
    encoding: str = ""
    numerals: set[str] = field(default_factory=set)
    """Filled as batches are read: see `Table.numerals`."""
    merged: tuple[MergedCells, ...] = ()
    notices: tuple[str, ...] = ()
    split: tuple[list[Column], Ints] | None = None
    """The same rows as columns, with their lines, where those were quicker to come by."""
