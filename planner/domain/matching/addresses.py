"""Reducing the lines of an address to its street and its flat.

Two homes taken for one lose a mailing without a trace, so what is in doubt stays apart.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from planner.domain.matching.address_words import (
    FLOORS,
    LOCAL_NAMES,
    NUMBERS,
    SHORT,
    STREET_TYPES,
    TOWN_PREFIXES,
    UNIT_KINDS,
)

# The vowel signs of South Asian scripts and Thai do not count as letters.
WORD = re.compile(r"\d+|(?:[^\W\d_]|[\u0900-\u0e7f])+")

_PLAIN = re.compile(r"([1-9]\d*) ([a-z .]+)|([a-z .-]+) ([1-9]\d*)")
_HASH_AND_STREET = re.compile(r"# ?\d+[a-z]?,? [a-z]\D*(?:$|\b(?:apt|unit|flat)\b)")
_NUMBER_AND_STREET = re.compile(r"\d+[a-z]?,? [a-z]")
_ORDINAL = re.compile(r"(?<=\d)(?:(?<=1)st|nd|rd|th|i?eme|er?(?= etage))\b")
_NUMBER_WORD = re.compile(r"\b(?:no|nr|number|n°)[. ]*(?=\d)")
_BOX = re.compile(
    r"\b(?:p[. ]*o[. ]*b(?:ox)?|post(?: office)? ?box|[bc]\.? ?p|(?:boite|case) postale"
    r"|postfach|postbus)[.:# ]*(\d+(?: \d\d\b)*)"
)
_FLOOR = re.compile(
    rf"\b(?:(\d+)\.?|({'|'.join(FLOORS)})) ?(?:floor|flr|fl|etage|og|stock)\b"
    r"(?![. ]*\d+ *(?:,|$))(?: flat\b(?! \w\b))?"
)
_ID = r"(?:[a-z]{1,2}-?|[a-z] )?\d+(?:-?[a-z]{1,2}\b| [a-z](?= *(?:,|$)))?"
_UNIT = re.compile(
    rf"(?:\b({'|'.join(UNIT_KINDS)})(?![a-z])[\s.:#-]*|#\s*)"
    rf"({_ID}(?:[-/.]\d+[a-z]?)*\b|[a-z]\b(?!/)|(?:{'|'.join(NUMBERS)})\b)"
)
_BARE_UNIT = re.compile(rf"{_ID}(?:[-/]\d+)?|[a-z]")
_UNIT_FIRST = re.compile(
    r"(?:^|(?<=,)) *(?:(?:unit|apt|apartment|flat|suite|u)\.? *|#)?(\w*\d\w*|[a-z]) *([/-]) *"
    r"(\d+[a-z]?)(?=(?:-\d+)?,? +[a-z]| +\d+(?:st|nd|rd|th)\b)"
)
_TWO_NUMBERS = re.compile(r"^(\d+/\d+|\d+[a-z]?(?=,))[, ]+(?=\d+[a-z]? +[a-z])")
_UNIT_LAST = re.compile(
    rf"(?:^\d.* (?:{'|'.join(STREET_TYPES)})\b\.?|^\D+\d+(?=[-/ ,]))[-/ ,]+({_ID}|i{{2,3}})[, ]*$"
)
_HINTS = frozenset(
    {*UNIT_KINDS, "flr", "og", "stock", "pob", "pobox", "postbox", "p", "bp", "cp", "postale"}
    | {"postfach", "postbus", "no", "nr", "number"}
)
_CANADIAN = re.compile(r"[a-z]\d[a-z]\d[a-z]\d")
_EDINBURGH = re.compile(r"eh\d")
_ENDING = re.compile(r"(?:strasse|straat|str|platz|plein|laan|gracht)$")
_ENDINGS = {"platz": "pl", "plein": "pln", "laan": "ln", "gracht": "gr"}
_CONTINENTAL = re.compile(
    r"(?:strasse|straat|\Bstr|weg|platz|gasse|allee)\b|(?:str|pl)\W*\d"
    r"|\d\W*(?:(?:bis|ter|[a-d])\W+)?(?:rue|r|avenue|ave?|boulevard|bd|bld|blvd|boul"
    r"|place|pl|route|rte|chemin|che?|impasse|imp|all|quai)\b\W+(?!of\b)(?:[a-z]{2}|[dl] )"
)


class Door(NamedTuple):
    street: str
    unit: str
    needs_town: bool
    """French and German villages share postcodes, and each has its church street."""


def door(first: str, second: str, postcode: str) -> Door:
    """The lines and the postcode are without case or accents."""
    # Most addresses are a number, a street and perhaps a flat, and the last two recur.
    if plain := _PLAIN.fullmatch(first):
        name = _plain_street(plain[2] or plain[3], bool(plain[1]))
        unit = second and (_plain_unit(second) if plain[1] else None)
        if name and unit is not None:
            return Door(f"{plain[1] or plain[4]}.{name[0]}", unit, name[1])
    text, units = _without_units(_one_line(first, second), postcode)
    words = list(map(_short, WORD.findall(text)))
    # The house number leads, whether a street's or a building's name came before it or not.
    start = next((place for place, word in enumerate(words) if word[-1] == "."), 0)
    street = "".join(words[start:] + words[:start])
    return Door(street, "/".join(sorted(units)), bool(_CONTINENTAL.search(text)))


@lru_cache(maxsize=100_000)
def town(city: str) -> str:
    """The word that survives "Frankfurt am Main", "Paris 11e" and "St-Denis"."""
    name = next((word for word in WORD.findall(city) if word not in TOWN_PREFIXES), "")
    return _short(LOCAL_NAMES.get(name, name))


@lru_cache(maxsize=200_000)
def _plain_street(name: str, after_number: bool) -> tuple[str, bool] | None:
    """Its key and whether it needs the town; None if it may hold more than a street's name."""
    words = WORD.findall(name)
    if not (words and len(words[-1]) > 1 and _HINTS.isdisjoint(words)):
        return None
    needs_town = _CONTINENTAL.search(f"1 {name}" if after_number else f"{name} 1")
    return "".join(map(_short, words)), bool(needs_town)


@lru_cache(maxsize=100_000)
def _plain_unit(line: str) -> str | None:
    """None if the line holds more than a flat."""
    rest, units = _without_units(line, "")
    return None if WORD.search(rest) else "/".join(sorted(units))


def _one_line(first: str, second: str) -> str:
    if _HASH_AND_STREET.match(first) and not _NUMBER_AND_STREET.match(second):
        first = first[1:]
    if not second:
        return first
    if first.isdigit() and second[0].isalpha():
        return f"{first} {second}"
    if _BARE_UNIT.fullmatch(second):
        if not any(map(str.isdigit, first)) or (second.isalpha() and first[-1:].isdigit()):
            return f"{first} {second}"
        second = f"#{second}"
    return f"{first}, {second}"


def _without_units(text: str, postcode: str) -> tuple[str, set[str]]:
    units: set[str] = set()

    def take(kind: str, name: str) -> str:
        parts = (NUMBERS.get(part, part).lstrip("0") or "0" for part in WORD.findall(name))
        units.add(f"{kind}:{'.'.join(parts)}")
        return ","

    def take_first(found: re.Match[str]) -> str:
        unit, mark, house = found.groups()
        # Outside Canada, 14-16 is a range or a house in Queens. Edinburgh puts the flat second.
        if mark == "-" and not _CANADIAN.fullmatch(postcode):
            return found[0]
        if _EDINBURGH.match(postcode):
            unit, house = house, unit
        return take("", unit) + house

    if "/" in text or "-" in text:
        text = _UNIT_FIRST.sub(take_first, text)
    text = _TWO_NUMBERS.sub(lambda found: take("", found[1]), text)
    text = _ORDINAL.sub(" ", text).replace("  ", " ")
    if "#" in text or "°" in text or not _HINTS.isdisjoint(WORD.findall(text)):
        text = _BOX.sub(lambda found: take("box", found[1].replace(" ", "")), text)
        text = _NUMBER_WORD.sub("", text)
        text = _FLOOR.sub(lambda found: take("floor", found[1] or FLOORS[found[2]]), text)
        text = _UNIT.sub(lambda found: take(UNIT_KINDS.get(found[1], ""), found[2]), text)
    if not units and (last := _UNIT_LAST.match(text)):
        take("", str(len(last[1])) if last[1] in ("ii", "iii") else last[1])
        text = text[: last.start(1)]
    return text, units


@lru_cache(maxsize=200_000)
def _short(word: str) -> str:
    word = SHORT.get(word, word)
    if word.isdigit():
        # Only numbers keep a boundary: "Oak Hill" is "Oakhill", but "1 23rd" is not "12 3rd".
        return f"{word.lstrip('0')}."
    word = _ENDING.sub(lambda found: _ENDINGS.get(found[0], "st"), word)
    return word.replace("ae", "a").replace("oe", "o").replace("ue", "u")
