"""The form in which every file format hands over its cells."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from planner.importing.column import Ints

BATCH_CELLS = 30_000


@dataclass(frozen=True)
class Batch:
    rows: list[list[str]]
    lines: Ints
    done: float


@dataclass(frozen=True)
class Grid:
    header: list[str]
    batches: Iterator[Batch]
    """The rows under the header."""
    padded_width: int = 0
    """Rows may be this long, if the cells beyond the header are blank."""
    encoding: str = ""
    numerals: set[str] = field(default_factory=set)
    """Filled as batches are read: see `Table.numerals`."""
    notices: tuple[str, ...] = ()
