"""Columns whose names say that their money is in cents or pence."""

import re
from dataclasses import replace
from decimal import Decimal

from planner.importing.fields import MONEY_FIELDS
from planner.importing.formats.table import Table, quoted
from planner.importing.permissions.vocabulary import words
from planner.importing.recognition.header_words import MINOR_UNITS, meanings
from planner.importing.recognition.mapping import Mapped
from planner.importing.values.currency import currency_of
from planner.importing.values.numbers import is_number

_NAMED = re.compile(
    rf"(?<!per )(?<!pour )\b({'|'.join(MINOR_UNITS.split())}|minor units?|(amount|total) minor)\b"
)
_WHOLE = re.compile(r"([-+]?(?:\d{1,15}|[1-9]\d{0,2}(?:[,.' ]\d{3}){1,4}))(?:\.0)?")
_NOT_IN_HUNDREDTHS = {
    "JPY", "¥", "KRW", "VND", "CLP", "ISK", "XAF", "XOF", "BHD", "JOD", "KWD", "OMR", "TND",
}  # fmt: skip


def in_major_units(table: Table) -> Table:
    """Only whole numbers are surely cents, and only in a currency that has them."""
    marks = (c.values for name, c in table.columns.items() if "currency" in meanings(name))
    if any(currency_of(mark) in _NOT_IN_HUNDREDTHS for values in marks for mark in values[:200]):
        return table
    changed = {
        name: column.map(_major)
        for name, column in table.columns.items()
        if _says_minor(name) and all(map(_WHOLE.fullmatch, filter(is_number, column.values)))
    }
    if not changed:
        return table
    numerals = {cell for column in changed.values() for cell in column.values if is_number(cell)}
    return replace(table, columns={**table.columns, **changed}, numerals=table.numerals | numerals)


def with_units_told(mapped: Mapped, written: Table) -> Mapped:
    """`written` is the table as the file has it."""
    money = filter(None, map(mapped.fields.get, (*MONEY_FIELDS, "unit_price")))
    notices, doubts = list(mapped.notices), list(mapped.net.doubts)
    for name in filter(_says_minor, money):
        if mapped.table.columns[name] is not written.columns[name]:
            notices.append(f"{quoted(name)} is in hundredths, so 1250 is read as 12.50.")
        elif written.columns[name].share(is_number):
            doubts.append(
                f"{quoted(name)} is named as cents, but its decimals or its currency say "
                "otherwise, so it was not divided by 100."
            )
    return replace(mapped, notices=tuple(notices), net=replace(mapped.net, doubts=doubts))


def _says_minor(column: str) -> bool:
    return _NAMED.search(words(column)) is not None or column.lower().endswith(("(p)", "(¢)"))


def _major(cell: str) -> str:
    whole = _WHOLE.fullmatch(cell)
    return str(Decimal(re.sub("[,.' ]", "", whole[1])).scaleb(-2)) if whole else cell
