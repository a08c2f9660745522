"""A column of numbers, whose decimal mark is decided once for the whole column."""

import math
import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Floats
from planner.importing.formats.column import Column, prevails
from planner.importing.formats.table import Table, quoted
from planner.importing.parsed import DECIMAL, AmbiguousError, DecimalMark
from planner.importing.values.currency import currency_of

_PARTS = re.compile(
    r"(\D*?)([.,]?\d(?:[\d.,'’ ]*\d)?(?:[eE][-+]?\d\d?)?)([.,:/][-=]{1,2}|[.,])?(\D*)"
)
_DASHES = str.maketrans("−–—", "---")
_PUNCTUATION = str.maketrans("", "", "()+-'\"= ")
_NO_MARKS = str.maketrans("", "", ".,'’ ")
_PLAIN = re.compile(r"-?\d+\.\d\d?")


def _written_with(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups of two are the Indian lakh and crore.
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}'’ ]\d{{3}})+|[1-9]\d?(?:{thousands}\d\d)+,\d{{3}}"
    return re.compile(rf"(\d*|{grouped})(?:{decimal}(\d+))?([eE].*)?")


_POINT = _written_with(r"\.", ",")
_COMMA = _written_with(",", r"\.")
_UNREADABLE = (math.nan, math.nan, "")


@dataclass(frozen=True, eq=False)
class Numbers:
    column: Column
    values: Floats
    """NaN where the cell is blank or is no number."""
    mark: DecimalMark | None
    """None where the column does not show one."""
    currencies: Column

    @property
    def unreadable(self) -> Flags:
        return np.isnan(self.values) & self.column.filled


def is_number(cell: str) -> bool:
    point, comma, _ = _readings(cell)
    return not (math.isnan(point) and math.isnan(comma))


def read_numbers(
    table: Table, column: Column, told: DecimalMark | None, hint: DecimalMark | None = None
) -> Numbers:
    """`hint` is for a column that cannot tell, where another column of the same file could."""
    readings = [
        (float(cell), float(cell), "") if cell in table.numerals else _readings(cell)
        for cell in column.values
    ]
    point = np.array([reading[0] for reading in readings])[column.codes]
    comma = np.array([reading[1] for reading in readings])[column.codes]
    signs = Column.of(column.name, [reading[2] for reading in readings])
    mark = told or _decimal_mark(table, column, point, comma, hint)
    currencies = Column(column.name, signs.codes[column.codes], signs.values)
    return Numbers(column, comma if mark is DecimalMark.COMMA else point, mark, currencies)


def _decimal_mark(
    table: Table, column: Column, point: Floats, comma: Floats, hint: DecimalMark | None
) -> DecimalMark | None:
    sound = ~table.overlong
    by_point, by_comma = ~np.isnan(point) & sound, ~np.isnan(comma) & sound
    only_point, only_comma = by_point & ~by_comma, by_comma & ~by_point
    either = by_point & by_comma & (point != comma)
    if prevails(only_point, only_comma, either):
        return DecimalMark.POINT
    if prevails(only_comma, only_point, either):
        return DecimalMark.COMMA
    if only_point.any():
        doubt = (
            f"has both {table.example(column, only_point)} and {table.example(column, only_comma)}"
        )
    elif either.any() and hint is None:
        doubt = f"does not show which is its decimal mark, as in {table.example(column, either)}"
    else:
        return hint
    raise AmbiguousError(f"In {table.name}, the column {quoted(column.name)} {doubt}.", DECIMAL)


def _readings(cell: str) -> tuple[float, float, str]:
    """The value with a decimal point, the value with a decimal comma, and the currency."""
    if _PLAIN.fullmatch(cell):
        return float(cell), math.nan, ""
    tidy = unicodedata.normalize("NFKC", cell).translate(_DASHES) if len(cell) < 50 else ""
    parts = _PARTS.fullmatch(tidy)
    if parts is None:
        return _UNREADABLE
    before, digits, closing, after = parts.groups()
    if digits[0] == "." and before[-1:].isalpha():
        digits = digits[1:]
    marks = (before + after).translate(_PUNCTUATION)
    currency = currency_of(marks) if marks else ""
    if (marks and not currency) or ("(" in before) != (")" in after):
        return _UNREADABLE
    sign = -1 if "-" in before + after or "(" in before else 1
    point, comma = _value(_POINT, digits), _value(_COMMA, digits)
    if len(closing or "") > 1:  # A dash stands for no cents, so 2.000,- is two thousand.
        point, comma = math.nan if point < comma else point, math.nan if comma < point else comma
    return sign * point, sign * comma, currency


def _value(pattern: re.Pattern[str], digits: str) -> float:
    match = pattern.fullmatch(digits)
    if match is None or (match[3] and not (match[1] or "0").isdigit()):
        return math.nan
    return float(f"0{match[1].translate(_NO_MARKS)}.{match[2] or 0}{match[3] or ''}")
