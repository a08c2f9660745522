"""The day on which an answer was given, where the file proves one."""

import re

import numpy as np

from planner.common.arrays import Ints
from planner.importing.formats.column import Column
from planner.importing.formats.table import Table
from planner.importing.parsed import DateOrder
from planner.importing.recognition.layout import key
from planner.importing.values.date_spelling import is_date
from planner.importing.values.dates import answer_days

_WHEN = ("timestamp", "date", "time", "at", "on")
# An upload stamps old answers with the day of the upload.
_NOT_THEIR_OWN_ACT = re.compile(r"import|upload|manual|api|integration|sync|shopify", re.IGNORECASE)


def is_date_of(column: str, other: str) -> bool:
    """As “Consent Timestamp” is of “Consent”."""
    return bool(other) and key(column) in [key(other) + ending for ending in _WHEN]


def days_beside(table: Table, column: Column, told: DateOrder | None) -> Ints:
    """From the column named after this one. A row with no such day has 0."""
    when = next((c for name, c in table.columns.items() if is_date_of(name, column.name)), None)
    if when is None:
        return np.zeros(len(table), np.int64)
    if when.share(lambda cell: cell.startswith("[")):
        when = when.map(lambda cell: cell.strip("[]\"'"))
    days = answer_days(table, when, told)
    for name, how in table.columns.items():
        if key(name).endswith(("method", "consentsource", "optinsource")):
            days[how.where(_NOT_THEIR_OWN_ACT.search)] = 0
    return days


def days_of_marks(table: Table, column: Column, told: DateOrder | None) -> Ints:
    """An opt-out or a bounce may be marked by its date."""
    if column.share(is_date) == 1:
        return answer_days(table, column, told)
    return days_beside(table, column, told)
