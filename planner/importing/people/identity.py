"""The ids, e-mail addresses and postcodes in cells, however a spreadsheet has saved them."""

import re
import unicodedata
from dataclasses import dataclass

from planner.common.errors import FileError
from planner.importing.fields import give_no_column
from planner.importing.formats.column import Column
from planner.importing.formats.table import quoted
from planner.importing.recognition.mapping import Mapped

_EMAIL = re.compile(r"[^\s@<>,;:\"()]+@[^\s@<>,;:\"()]+")
_TIDY_EMAIL = re.compile(r"[a-z0-9][a-z0-9._+-]{0,99}@[a-z0-9.-]{0,99}[a-z]")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")
_POINT_ZERO = re.compile(r"\d+\.0")
_POSTCODE_AS_NUMBER = re.compile(r"(\d\d?)[., ]?(\d{3})(?:[.,]00?)?")
_WIDE = re.compile(r"(?![0-9])[\d\uff01-\uff5e]")
NO_ENTRY = frozenset({"-", "--", "–", "—", "?", "n/a", "#n/a", "\\n", "(blank)", "(none)"})


@dataclass(frozen=True, eq=False)
class Identities:
    """A row with neither a ref nor an e-mail address is nobody's."""

    ref: Column
    email: Column
    former: Column
    """The ref that a row would have by name and address alone, where it may be stored so."""
    notices: tuple[str, ...]
    placeholders: frozenset[str] = frozenset()
    """The e-mail addresses that would otherwise have stood for a person."""

    @property
    def who(self) -> Column:
        return self.ref.replaced(~self.ref.filled & self.email.filled, self.email)


def unguarded(cell: str) -> str:
    """Without the apostrophe or formula that keeps a spreadsheet from reading it as a number."""
    if cell[:1] not in "'=":
        return cell
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-+=@\d]", cell) else cell


def narrowed(cell: str) -> str:
    """With full-width letters, signs and any script's digits as in ASCII."""
    return _WIDE.sub(
        lambda c: str(int(c[0])) if c[0].isdecimal() else chr(ord(c[0]) - 0xFEE0), cell
    )


def email_address(cell: str) -> str:
    if _TIDY_EMAIL.fullmatch(cell):
        return cell
    return next(iter(email_addresses(cell[:500])), "") if "@" in cell else ""


def email_addresses(cell: str) -> list[str]:
    text = unguarded(unicodedata.normalize("NFKC", cell))
    if " " in text:
        text = " ".join(text.split()).replace(" @", "@").replace("@ ", "@")
    words = (word for word in text.split() if "@" in word)
    return [found.strip("'.").lower() for word in words for found in _EMAIL.findall(word[:500])]


def read_ids(mapped: Mapped, field: str) -> Column:
    column = mapped[field]
    if "E+" in "".join(column.values) and (rounded := column.where(_ROUNDED.fullmatch)).any():
        raise FileError(
            f"In {mapped.table.name}, a spreadsheet has rounded the ids in {quoted(column.name)}, "
            f"as in {mapped.table.example(column, rounded)}, so that different ones look the same. "
            f"Export the file again without opening it, or "
            f"{give_no_column(quoted(column.name), field, then='')} to do without them."
        )
    if "".join(column.values).isalnum():
        return column
    return without_point_zero(column).map(_id)


def without_point_zero(column: Column) -> Column:
    """Data tools write 12 as 12.0 throughout a column that has a blank."""
    if all(not cell or _POINT_ZERO.fullmatch(cell) for cell in column.values):
        return column.map(lambda cell: cell.removesuffix(".0"))
    return column


def postcode_as_text(cell: str) -> str:
    """Without what a spreadsheet adds when it takes the postcode for a number."""
    found = _POSTCODE_AS_NUMBER.fullmatch(cell)
    return found[1] + found[2] if found else cell


def _id(cell: str) -> str:
    if cell.isalnum():
        return cell
    return "" if cell.lower() in NO_ENTRY else unguarded(cell)
