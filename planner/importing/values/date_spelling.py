"""What one cell can mean as a date."""

import re
import unicodedata
from datetime import date
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

from planner.common.units import day_number

NO_DAY = -(10**7)

_LANGUAGES = ("en", "de", "de_AT", "fr", "es", "it", "nl", "pt", "pl", "sv", "da", "nb")
_OTHER_MARCHES = ("maerz", "mrz", "mrt")
_TIME = re.compile(
    r"(?:(?<=\d)T|[\s_]|^)\d\d?(?:[:h]\d\d(?::\d\d(?:[.,]\d+)?)?|(?= ?[ap]m))(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:Z|UTC|GMT))?(?: ?[+-]\d\d?(?::?\d\d)?)?(?: ?\(.*\)| [A-Z]\w+/\w+| [A-Z]{1,3}T\b)?",
    re.IGNORECASE,
)
_FIGURES = re.compile(
    r"(?:[^\W\d]+[.,]* )?(\d{1,4}) ?([-/. 年]) ?(\d\d?) ?[-/. 月] ?(\d{1,4})"
    r"(?:[.,日Z]|[+-]\d\d:\d\d)?(?: \D*| \d\d\.\d\d(?:\.\d\d)?)?"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[T ]?\d{4,6}(?:Z|[+-]\d+)?|\.0)?")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_SERIAL_OF_1970 = 25_569


class Readings(NamedTuple):
    """Day numbers, or `NO_DAY`. A spelling that leaves no doubt has the same day in all three."""

    day_first: int
    month_first: int
    year_first: int
    dotted: bool = False


def without_time(cell: str) -> str:
    """The date as it was written, which is the shop's local one whatever zone follows."""
    if cell[4:5] == "-" == cell[7:8] and cell[10:11] in "T ":
        return cell[:10]
    return _TIME.sub("", cell).strip(" ,'-") if len(cell) < 100 else ""


def is_date(cell: str) -> bool:
    return not cell.isdigit() and max(readings(without_time(cell))[:2]) != NO_DAY


def readings(text: str) -> Readings:
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if figures := _FIGURES.fullmatch(text):
        first, mark, middle, last = figures.groups()
        if len(first) <= 2:
            return Readings(
                _day(last, int(middle), first),
                _day(last, int(first), middle),
                _day(first, int(middle), last),
                mark == ".",
            )
        day = _day(first, int(middle), last)
    elif compact := _COMPACT.fullmatch(text):
        day = _day(compact[1], int(compact[2]), compact[3])
    elif serial := _SERIAL.fullmatch(text):
        day = int(serial[1]) - _SERIAL_OF_1970
    elif seconds := _UNIX_TIME.fullmatch(text):
        day = int(seconds[1]) // 86_400
    else:
        day = _with_month_name(text)
    return Readings(day, day, day)


@cache
def _months() -> dict[str, int]:
    """Each name, and its first three or four letters."""
    named = [pair for code in _LANGUAGES for pair in get_month_names(locale=code).items()]
    return {
        short: month
        for month, name in (*named, *((3, name) for name in _OTHER_MARCHES))
        for length in (3, 4, None)
        if (short := _plain(name)[:length]) != "jui"
    }


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()


def _with_month_name(text: str) -> int:
    plain = _plain(text)
    figures, words = re.findall(r"\d+", plain), re.findall("[a-z]+", plain)
    months = [_months()[word] for word in words if len(figures) == 2 and word in _months()]
    if not months:
        return NO_DAY
    day, year = figures if len(figures[0]) <= 2 else figures[::-1]
    # The last one, since a weekday comes first and Tuesday is "mar" in three languages.
    return _day(year, months[-1], day)


def _day(year: str, month: int, day: str) -> int:
    if len(year) not in (2, 4) or len(day) > 2:
        return NO_DAY
    century = 0 if len(year) == 4 else 1900 if int(year) >= 70 else 2000
    try:
        return day_number(date(century + int(year), month, int(day)))
    except ValueError:
        return NO_DAY
