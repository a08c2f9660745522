"""Keys that are equal where two spellings mean one name, phone or home."""

import re
import unicodedata
from functools import lru_cache

from planner.common.names import one_person

_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"\d+|[^\W\d_]+|#")
_PLACEHOLDERS = {"", "na", "none", "null", "unknown", "noaddress", "tbd", "tbc", "x", "xx", "xxx"}

_SHORT = {
    "street": "st", "saint": "st", "road": "rd", "avenue": "ave", "av": "ave", "lane": "ln",
    "drive": "dr", "boulevard": "blvd", "bd": "blvd", "court": "ct", "place": "pl",
    "square": "sq", "terrace": "ter", "terr": "ter", "circle": "cir", "highway": "hwy",
    "parkway": "pkwy", "trail": "trl", "crescent": "cres", "close": "cl", "gardens": "gdns",
    "grove": "gr", "mount": "mt", "route": "rte", "alley": "aly", "plaza": "plz", "way": "wy",
    "building": "bldg", "floor": "fl", "north": "n", "south": "s", "east": "e", "west": "w",
    "northeast": "ne", "northwest": "nw", "southeast": "se", "southwest": "sw",
    "first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "sixth": "6",
    "seventh": "7", "eighth": "8", "ninth": "9", "tenth": "10",
}  # fmt: skip
_ORDINAL = re.compile(r"\b(\d*1)st\b|(\d+)(?:nd|rd|th)\b")
_UNIT_WORDS = r"(?:(?:\b(?:apartment|appt|apt|flat|unit|suite|ste|room|rm)(?![a-z])|#)[\s.:]*)+"
_UNIT_ID = r"[a-z]?-?\d+(?:-?[a-z])?\b|[a-z]\b"
_UNIT = re.compile(rf"{_UNIT_WORDS}(?:no\b\.?\s*)?({_UNIT_ID})")


def folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_LETTERS)


def phone_key(phone: str) -> str:
    """The last nine digits, which survive a country or trunk prefix; "" if it is no number."""
    digits = re.sub(r"\D", "", re.split(r"(?i)ext|x", phone)[0])
    return digits[-9:] if len(digits) >= 7 and len(set(digits)) > 1 else ""


def same_name(first_a: str, last_a: str, first_b: str, last_b: str) -> bool:
    """Whether two names at one address are likely to be one person's."""
    return one_person(folded(first_a), folded(last_a), folded(first_b), folded(last_b))


def usable_email(email: str) -> bool:
    return re.fullmatch(r"[^@\s,;]+@[^@\s,;]+\.[^@\s,;]+", email) is not None


def household_key(address: str, address2: str, city: str, postcode: str) -> str:
    """Equal for one front door, different for two flats; "" where post could not be delivered."""
    street, unit = _street_and_unit(folded(address).strip(), folded(address2).strip())
    place = _postcode(postcode) or _place(city)
    whole_in_one_line = "," in address and len(address.split()) >= 4
    if street in _PLACEHOLDERS or not (place or whole_in_one_line):
        return ""
    return f"{place}|{street}|{unit}"


def _street_and_unit(first: str, second: str) -> tuple[str, str]:
    if re.fullmatch(_UNIT_ID, second) and any(map(str.isdigit, first)):
        second = f"#{second}"
    lines = f"{first.removeprefix('#')} {second}".replace("strasse", "str").replace("'", "")
    unit = "/".join(found.replace("-", "") for found in _UNIT.findall(lines))
    words = _WORD.findall(_ORDINAL.sub(r"\1\2 ", _UNIT.sub(" ", lines)))
    short = (_SHORT.get(word, word) for word in words)
    # Only numbers keep a boundary: "Oak Hill" is "Oakhill", but "1 23rd" is not "12 3rd".
    return "".join(f"{word}." if word.isdigit() else word for word in short), unit


@lru_cache(maxsize=100_000)
def _postcode(postcode: str) -> str:
    code = _place(postcode)
    zip_plus_four = code.isdigit() and len(code) == 9
    return (code[:5] if zip_plus_four else code).lstrip("0")


def _place(name: str) -> str:
    key = "".join(_WORD.findall(folded(name)))
    return "" if key in _PLACEHOLDERS else key
