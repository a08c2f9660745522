"""Finding the row of column names under any titles."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from planner.common.errors import FileError
from planner.common.figures import count
from planner.importing.formats import limits
from planner.importing.formats.grid import Row
from planner.importing.formats.source import empty

ROWS_SEARCHED = 100

Recognises = Callable[[str], bool]
"""Whether a cell is a column name that the caller expects."""

_ENTRY = re.compile(r"^\W*\d|\d{3}|^\S*\d$")
_STARTS_ENTRY = re.compile(r"\W*\d|\S*\d\S*$")
_DATUM = re.compile(r"\w@\w|^\W*\d+[.,/-]\d[\d\W]*$")
_FIGURE = re.compile(r"\W*\d[\d\W]*")


def familiarity(rows: Sequence[Sequence[str]], recognises: Recognises) -> list[int]:
    """How many expected names each row has."""
    return [sum(map(recognises, {cell.strip() for cell in row[: limits.COLUMNS]})) for row in rows]


def find_header(name: str, rows: Sequence[Sequence[str]], recognises: Recognises) -> int:
    """The row with the most expected names, else the first that is wide and holds only words."""
    filled = [[cell for cell in map(str.strip, row) if cell] for row in rows]
    widths = Counter(len(cells) for cells in filled if cells)
    if not widths:
        raise empty(name)
    usual = max(widths, key=lambda width: (widths[width] * width, width))
    wide = [at for at, cells in enumerate(filled) if len(cells) * 2 > usual]
    worded = [at for at in wide if not any(map(_FIGURE.fullmatch, filled[at]))]
    # Somebody called Price may have paid, which makes two expected names in a row of data.
    known = [
        names * (sum(map(bool, map(_DATUM.search, cells))) < 2)
        for names, cells in zip(familiarity(rows, recognises), filled, strict=True)
    ]
    if max(known) >= min(2, usual):
        return known.index(max(known))
    if not worded or sum(at < worded[0] for at in wide) > 3:
        return wide[0]
    return max(worded[:3], key=lambda at: (known[at], len(filled[at])))


def optional_header(rows: Sequence[Sequence[str]], recognises: Recognises) -> int:
    """For a list that may have none: -1 unless known names come before anything like an entry."""
    entered = False
    best, most = -1, 0
    for at, (row, known) in enumerate(zip(rows, familiarity(rows, recognises), strict=True)):
        filled = [cell for cell in map(str.strip, row) if cell]
        if "@" in "".join(filled) or (filled and not known and _STARTS_ENTRY.match(filled[0])):
            break
        figures = any(_ENTRY.search(cell) and not recognises(cell) for cell in filled)
        # Under a row with figures, which may be a title or an entry, it takes more to convince.
        if known > most and not figures and (not entered or known > 1 or known == len(filled)):
            best, most = at, known
        if figures and best >= 0:
            break
        entered |= figures
    return best


def header_row(
    name: str, rows: Sequence[Row], recognises: Recognises, optional: bool
) -> tuple[int, Row]:
    """Its position and cells. A missing one is blank, and stands before the first row."""
    at = optional_header(rows, recognises) if optional else find_header(name, rows, recognises)
    return at, rows[at] if at >= 0 else ("",) * max([1, *map(len, rows)])


def check_width(name: str, columns: int) -> None:
    if columns > limits.COLUMNS:
        raise FileError(
            f"{name} has more than {count(limits.COLUMNS)} columns. "
            "Delete those that are not needed."
        )


def column_names(name: str, header: Sequence[str]) -> list[str]:
    """Every column gets a name of its own, so that each can be chosen."""
    check_width(name, len(header))
    names: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        wanted = unique = " ".join(cell.split()) or f"column {position}"
        copy = 1
        while unique in names:
            copy += 1
            unique = f"{wanted} ({copy})"
        names[unique] = None
    return list(names)
