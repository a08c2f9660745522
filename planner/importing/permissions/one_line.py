"""The homes that an address on one line may mean. It is an opt-out, so every reading counts."""

import re
from collections.abc import Iterator, Sequence

from planner.domain.matching.address_words import STREET_TYPES

POSTCODE = re.compile(
    r"\b(\d{5}-\d{4}|\d{4}-\d{3}|\d\d-\d{3}|\d{4} ?[A-Z]{2}|\d{3} \d\d|\d{4,6}"
    r"|(?i:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d))\b"
)
_UNIT = re.compile(
    r"(?:\b(?:apartment|apt|flat|unit|suite|ste|room|floor)\b\.? ?#?|#) ?"
    r"(?:[\w-]*\d[\w-]*|[a-z])\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\d+[a-z]?(?:[-/]\d+[a-z]?)?", re.IGNORECASE)
_STATE = re.compile(r"[A-Z]{2}")
_LONGEST_NAME = 4
"""In words, of a street or a town."""
_MOST_STREETS, _MOST_TOWNS = 12, 12


def is_street(piece: str) -> bool:
    return " " in piece and bool(re.search(r"\d", piece) and re.search(r"[^\W\d]{2}", piece))


def readings(pieces: Sequence[str]) -> list[dict[str, str]]:
    """From “Ann Ash, 12 Elm St, Apt 2, Boston, MA 02134”, the likeliest first.

    There are none without a street and either a town or a postcode.
    """
    line = ",".join(piece for piece in pieces if piece)
    unit = " ".join(_UNIT.findall(line))
    line, postcode = _without_postcode(_UNIT.sub(",", line))
    parts = [words for part in line.split(",") if (words := part.split())]
    streets = list(_numbered_streets(parts))
    if not streets and postcode and len(parts) > 1:
        streets = [(part, parts[at + 1 :]) for at, part in enumerate(parts) if len(part) > 1]
    found = [
        (" ".join(street), unit, town, postcode)
        for street, rest in streets[:_MOST_STREETS]
        for town in _towns(rest) or [""]
        if town or postcode
    ]
    fields = ("address", "address2", "city", "postcode")
    return [dict(zip(fields, cells, strict=True)) for cells in dict.fromkeys(found)]


def _without_postcode(line: str) -> tuple[str, str]:
    for found in reversed(list(POSTCODE.finditer(line))):
        before, after = line[: found.start()], line[found.end() :]
        words = after.partition(",")[0].split()
        first_number = found[0][0].isdigit() and not re.search(r"\d", before)
        if not (first_number and words and ("," in after or _street_ends(["", *words]))):
            return f"{before},{after}", found[0]
    return line, ""


def _numbered_streets(parts: list[list[str]]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """Each with what follows it."""
    for at, words in enumerate(parts):
        later = parts[at + 1 :]
        if len(words) == 1 and _NUMBER.fullmatch(words[0]) and later and len(later[0]) > 1:
            words, later = words + later[0], later[1:]  # "14, High St"
        numbers = [place for place, word in enumerate(words) if _NUMBER.fullmatch(word)]
        if not numbers or len(words) < 2:
            continue
        if _towns(later):
            yield words, later
        for number in numbers[:2]:
            tail = words[number:]
            ends = _street_ends(tail)
            # With no word such as "St", and no comma before the town, it may end anywhere.
            anywhere = range(2, min(len(tail), _LONGEST_NAME + 1) + 1)
            for end in [len(tail)] if _towns(later) else ends or anywhere:
                if end > 1:
                    yield tail[:end], [tail[end:], *later]
            for start in (
                range(number - 1, max(number - _LONGEST_NAME, 0) - 1, -1) if not ends else ()
            ):
                yield words[start : number + 1], [tail[1:], *later]  # "Tannenweg 4"


def _street_ends(words: list[str]) -> list[int]:
    """The first word is the number. The next is never the street's type: 14 St Mary's Rd."""
    types = (word.lower().rstrip(".") in STREET_TYPES for word in words)
    return [place + 1 for place, is_type in enumerate(types) if is_type and place > 1]


def _towns(parts: list[list[str]]) -> list[str]:
    """Any of them may be a district, the town or a county, or several of those."""
    towns: list[str] = []
    for part in parts:
        words = [word for word in part if not (_STATE.fullmatch(word) or word.isdigit())]
        towns += [
            " ".join(words[start : start + size])
            for size in range(min(len(words), _LONGEST_NAME), 0, -1)
            for start in range(len(words) - size + 1)
        ]
    return towns[:_MOST_TOWNS]
