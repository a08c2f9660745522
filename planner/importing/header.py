"""Finding the row of column names under any titles."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile

from planner.common.errors import FileError
from planner.importing import limits
from planner.importing.grid import Row

ROWS_SEARCHED = 100

Recognises = Callable[[str], bool]
"""Whether a cell is a column name that the caller expects."""

_ENTRY = re.compile(r"@|^\W*\d|\d{3}|^\S*\d$")
_FIGURE = re.compile(r"\W*\d[\d\W]*")


def familiarity(rows: Sequence[Sequence[str]], recognises: Recognises) -> list[int]:
    """How many expected names each row has."""
    return [sum(map(recognises, {cell.strip() for cell in row[: limits.COLUMNS]})) for row in rows]


def find_header(name: str, rows: Sequence[Sequence[str]], recognises: Recognises) -> int:
    """The row with the most expected names, else the first that is wide and holds only words."""
    filled = [[cell for cell in map(str.strip, row) if cell] for row in rows]
    widths = Counter(len(cells) for cells in filled if cells)
    if not widths:
        raise FileError(f"{name} is empty. Export it again, with its rows.")
    usual = max(widths, key=lambda width: (widths[width] * width, width))
    wide = [at for at, cells in enumerate(filled) if len(cells) * 2 > usual]
    worded = [at for at in wide if not any(map(_FIGURE.fullmatch, filled[at]))]
    known = familiarity(rows, recognises)
    if max(known) >= min(2, usual):
        return known.index(max(known))
    if not worded or sum(at < worded[0] for at in wide) > 3:
        return wide[0]
    return max(worded[:3], key=lambda at: (known[at], len(filled[at])))


def optional_header(rows: Sequence[Sequence[str]], recognises: Recognises) -> int:
    """For a list that may have none: -1 unless known names come before anything like an entry."""
    known = familiarity(rows, recognises)
    above = len(list(takewhile(lambda row: not any(map(_ENTRY.search, row)), rows)))
    most = max(known[:above], default=0)
    if most:
        return known.index(most)
    # A title may hold a date, but no row of a list has two known names.
    titled = len(list(takewhile(lambda row: "@" not in "".join(row), rows)))
    most = max(known[:titled], default=0)
    return known.index(most) if most > 1 else -1


def header_row(
    name: str, rows: Sequence[Row], recognises: Recognises, optional: bool
) -> tuple[int, Row]:
    """Its position and cells. A missing one is blank, and stands before the first row."""
    at = optional_header(rows, recognises) if optional else find_header(name, rows, recognises)
    return at, rows[at] if at >= 0 else ("",) * max([1, *map(len, rows)])


def column_names(name: str, header: Sequence[str]) -> list[str]:
    """Every column gets a name of its own, so that each can be chosen."""
    if len(header) > limits.COLUMNS:
        raise FileError(
            f"{name} has more than {limits.COLUMNS:,} columns. Delete those that are not needed."
        )
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        wanted = unique = " ".join(cell.split()) or f"column {position}"
        copy = 1
        while unique in names:
            copy += 1
            unique = f"{wanted} ({copy})"
        names[unique] = None
    return list(names)
