"""Telling one person's name, written twice, from the names of two relatives."""

import re
from typing import NamedTuple

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_HIS = {"mr", "mister", "sir", "herr", "monsieur", "dhr"}
_HERS = {"mrs", "ms", "miss", "frau", "madame", "mme", "mlle", "mevr", "mevrouw"}
_GENERATIONS = {"jr": "jr", "jnr": "jr", "sr": "sr", "snr": "sr", "ii": "ii", "iii": "iii"}
_NOT_NAMES = {
    *_HIS, *_HERS, *_GENERATIONS,
    "mx", "dr", "prof", "rev", "phd", "esq", "unknown", "none", "null", "guest", "customer",
}  # fmt: skip
_SHORTEST_FIRST, _SHORTEST_LAST = 6, 5
"""In shorter names, one letter makes another name."""


class _Name(NamedTuple):
    first: list[str]
    last: list[str]


def one_person(first_a: str, last_a: str, first_b: str, last_b: str) -> bool:
    """The names are without case or accents."""
    if _told_apart(_words(f"{first_a} {last_a}"), _words(f"{first_b} {last_b}")):
        return False
    one, other = _name(first_a, last_a), _name(first_b, last_b)
    if not all((*one, *other)):
        return False
    return (
        _agree(one, other)
        or _agree(one, _Name(other.last, other.first))
        or _agree(_Name(one.last, one.first), other)
    )


def given_and_family(first: str, last: str) -> tuple[str, str]:
    name = _name(first, last)
    return "".join(name.first[:1]), "".join(name.last[-1:])


def _words(text: str) -> list[str]:
    return _WORD.findall(re.sub("['’`]", "", text))


def _told_apart(one: list[str], other: list[str]) -> bool:
    """Mr and Mrs J Lee, or John Lee Jr and Sr."""

    def sex(words: list[str]) -> set[bool]:
        return {word in _HIS for word in words if word in _HIS or word in _HERS}

    def generation(words: list[str]) -> set[str]:
        return {_GENERATIONS[word] for word in words if word in _GENERATIONS}

    return any(
        mark(one) and mark(other) and mark(one).isdisjoint(mark(other))
        for mark in (sex, generation)
    )


def _name(first: str, last: str) -> _Name:
    given, family = (
        [word.replace("-", "") for word in _words(part) if word not in _NOT_NAMES]
        for part in (first, last)
    )
    if given and family:
        return _Name(given, family)
    whole = given + family
    return _Name(whole[:-1], whole[-1:])


def _agree(one: _Name, other: _Name) -> bool:
    if "".join(one.first + one.last) == "".join(other.first + other.last):
        return len("".join(one.first + one.last)) > 2 or not one.last[0].isascii()
    family, other_family = "".join(one.last), "".join(other.last)
    given, other_given = one.first[0], other.first[0]
    # A middle name, or a "van", lands in either field.
    if family != other_family and one.last[-1] != other.last[-1]:
        return given == other_given and _slip(family, other_family, _SHORTEST_LAST)
    if any(len(name) == 1 and name.isascii() for name in (family, other_family)):
        return False
    if 1 in (len(given), len(other_given)) and (given + other_given).isascii():
        return given[0] == other_given[0]
    # Endings tell relatives apart: Daniel and Daniela, Francis and Frances.
    alike = given[-2:] == other_given[-2:] and _slip(given, other_given, _SHORTEST_FIRST)
    return given == other_given or alike


def _slip(one: str, other: str, shortest: int) -> bool:
    """One letter added, dropped, changed or swapped with the next, but not the first."""
    if max(len(one), len(other)) < shortest or one[0] != other[0]:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])
