"""What the cells of a list's row are, when no column name says so."""

import re
from collections.abc import Sequence

from planner.common.matching import phone_key
from planner.importing.identity import email_addresses, unguarded
from planner.importing.values.date_spelling import is_date

Entry = dict[str, str]
"""One way to tell a person, by field."""

_PHONE = re.compile(
    r"(?:(?:tel|phone|mobile|cell)\w*\W*?)?([+(]*\d[\d\s()./-]*(?:(?:ext\.?|x) ?\d+)?)",
    re.IGNORECASE,
)
_ID = re.compile(r"#?\w[\w:./~-]*")
_POSTCODE = re.compile(
    r"\b(\d{5}-\d{4}|\d{4}-\d{3}|\d\d-\d{3}|\d{4} ?[A-Z]{2}|\d{3} \d\d|\d{4,6}"
    r"|(?i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d))\b"
)
_UNIT = r"(?:(?:apartment|apt|flat|unit|suite|ste|room|floor)\b\.?|#) ?[\w-]+"
_STREET_THEN_TOWN = re.compile(
    r"(.*?\d.*? (?:st|street|rd|road|ave|avenue|ln|lane|dr|drive|way|blvd|ct|court|pl|place|close)"
    rf"\b\.?(?: [NSEW]{{1,2}}\b)?(?: {_UNIT})?) (.+)",
    re.IGNORECASE,
)


def phone_number(cell: str) -> str:
    found = _PHONE.fullmatch(unguarded(cell[:60]))
    return found[1] if found and phone_key(found[1]) and not is_date(found[1]) else ""


def entries(cells: Sequence[str], words_are_ids: bool) -> list[Entry]:
    found: list[Entry] = [{"email": email} for cell in cells for email in email_addresses(cell)]
    pieces = (piece for cell in cells for piece in re.split(r"[,;\n]", cell[:500]))
    rest = []
    for piece in (unguarded(piece.strip()) for piece in pieces if "@" not in piece):
        if (phone := phone_number(piece)) and not _POSTCODE.fullmatch(piece):
            # Bare digits may as well be a customer's id, and it is safe to block both.
            found.append({"phone": phone, "ref": piece if piece.isdigit() else ""})
        elif piece and not is_date(piece):
            rest.append(piece)
    if address := postal_address(rest):
        return [*found, address]
    if found or any(map(_is_street, rest)):
        return found
    ids = [piece for piece in rest if _ID.fullmatch(piece)]
    numbered = [piece for piece in ids if re.search(r"\d", piece)]
    if len(numbered) < len(rest):
        numbered = numbered[:1]
    return [{"ref": ref} for ref in numbered or (ids if words_are_ids and len(rest) == 1 else [])]


def _is_street(piece: str) -> bool:
    return " " in piece and bool(re.search(r"\d", piece) and re.search(r"[^\W\d]{2}", piece))


def postal_address(pieces: Sequence[str]) -> Entry:
    """From “Ann Ash, 12 Elm St, Apt 2, Boston, MA 02134”; empty without a street and a place."""
    units = [piece for piece in pieces if re.fullmatch(_UNIT, piece, re.IGNORECASE)]
    others = [piece for piece in pieces if piece not in units]
    at = next((at for at, piece in enumerate(others) if _is_street(piece)), None)
    if at is None:
        return {}
    street, *place = others[at:]
    if not place and (split := _STREET_THEN_TOWN.fullmatch(street)):
        street, place = split[1], [split[2]]
    if not place:
        return {}
    postcodes = _POSTCODE.findall(", ".join(place))
    towns = filter(None, (_POSTCODE.sub("", piece).strip() for piece in place))
    postcode = postcodes[-1] if postcodes else ""
    return {
        "address": street,
        "address2": " ".join(units),
        "city": next(towns, ""),
        "postcode": postcode,
    }
