"""What the cells of a list's row are, when no column name says so."""

import re
from collections.abc import Sequence

from planner.domain.matching.keys import phone_key
from planner.importing.people.identity import email_addresses, unguarded
from planner.importing.permissions.one_line import POSTCODE, is_street, readings
from planner.importing.values.date_spelling import is_date

Entry = dict[str, str]
"""One way to tell a person, by field."""

_PHONE = re.compile(
    r"(?:(?:tel|phone|mobile|cell)\w*\W*?)?([+(]*\d[\d\s()./-]*(?:(?:ext\.?|x) ?\d+)?)",
    re.IGNORECASE,
)
_ID = re.compile(r"#?\w[\w:./~-]*")


def phone_number(cell: str) -> str:
    found = _PHONE.fullmatch(unguarded(cell[:60]))
    return found[1] if found and phone_key(found[1]) and not is_date(found[1]) else ""


def entries(cells: Sequence[str], words_are_ids: bool) -> list[Entry]:
    found: list[Entry] = [{"email": email} for cell in cells for email in email_addresses(cell)]
    pieces = (piece for cell in cells for piece in re.split(r"[,;\n]", cell[:500]))
    rest = []
    for piece in (unguarded(piece.strip()) for piece in pieces if "@" not in piece):
        if (phone := phone_number(piece)) and not POSTCODE.fullmatch(piece):
            # Bare digits may as well be a customer's id, and it is safe to block both.
            found.append({"phone": phone, "ref": piece if piece.isdigit() else ""})
        elif piece and not is_date(piece):
            rest.append(piece)
    found += readings(rest)
    if any(map(is_street, rest)) or (found and "address" not in found[-1]):
        return found
    ids = [piece for piece in rest if _ID.fullmatch(piece)]
    numbered = [piece for piece in ids if re.search(r"\d", piece)]
    if len(numbered) < len(rest):
        numbered = numbered[:1]
    refs = numbered or (ids if words_are_ids and len(rest) == 1 else [])
    return [*found, *({"ref": ref} for ref in refs)]
