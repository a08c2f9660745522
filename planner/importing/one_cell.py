"""A whole address in one cell, such as “12 Elm St  Boston  MA  02134  US”, to its parts."""

import re

from planner.domain.matching.address_words import STREET_TYPES
from planner.importing.permissions.one_line import POSTCODE

_BETWEEN = re.compile(r"\s*,\s*|\s{2,}")
_STATE = re.compile(r"(?:^| )([A-Z]{2,3})$")
_STREET_THEN_TOWN = re.compile(
    rf"(\d\S* \S.*\b(?:{'|'.join(STREET_TYPES)})\b\.?(?: [NSEW]{{1,2}}\b)?"
    r"(?: (?:(?:apt|flat|unit|suite|ste)\.? |#)\w+)?) (\D+)",
    re.IGNORECASE,
)


def split_address(cell: str) -> tuple[str, str, str, str, str, str] | None:
    """As `ADDRESS_FIELDS`; None unless it plainly has a street, a town and a postcode."""
    *_, found = None, *POSTCODE.finditer(cell[:300])
    if found is None:
        return None
    before, after = (
        list(filter(None, _BETWEEN.split(text.strip(" ,"))))
        for text in (cell[: found.start()], cell[found.end() :])
    )
    state = city = ""
    if re.match(r" \w", cell[found.end() :]) and not re.search(r"\w \Z", cell[: found.start()]):
        city = after.pop(0)  # "Tannenweg 4, 10115 Berlin"
    elif before and (code := _STATE.search(before[-1])):
        state, before[-1] = code[1], before[-1][: code.start()]
        before = list(filter(None, before))
    if not city and len(before) == 1 and (parted := _STREET_THEN_TOWN.fullmatch(before[0])):
        before = list(parted.groups())
    if not city and len(before) > 1:
        city = before.pop()
    if not (before and city) or len(after) > 1 or re.search(r"\d", "".join([city, *after])):
        return None
    return before[0], ", ".join(before[1:]), city, state, found[0], "".join(after)
