"""Columns that tell people or rows apart, and so say nothing about them."""

from typing import Any

import numpy as np
import pandas as pd

from planner.domain.categories import BLANK, keys_of
from planner.domain.dataset import ColumnType, Dataset, name_words
from planner.domain.roles import Role

MOST_CODES = 24
"""So few different values may be the names of kinds."""


def identifier(data: Dataset, name: str) -> str:
    """What kind it is, in words, or "" for any other column."""
    if name in data.personal:
        return "an id" if data.personal[name] == "customer_id" else "a name or contact detail"
    if data.types[name] is ColumnType.NUMBER:
        return _serial(name, data.values[name].dropna())
    if data.types[name] is ColumnType.TEXT:
        filled = keys_of(data.values[name])
        filled = filled[filled != BLANK]
        distinct = len(set(filled))
        if distinct > max(MOST_CODES, len(filled) / 2):
            return "an id or free text: most values occur once"
        if Role.ID.fits(name) and distinct > max(MOST_CODES, len(filled) / 50):
            return "an id"
    return ""


def _serial(name: str, column: "pd.Series[Any]") -> str:
    numbers, words = column.to_numpy(dtype=float), name_words(name)
    if len(numbers) < 3 or (numbers % 1).any():
        return ""
    distinct = len(np.unique(numbers))
    if words[:1] == ["unnamed"] and distinct > len(numbers) / 10:
        return "a row number"
    if Role.ID.fits(name) and words[-1] != "index" and distinct > MOST_CODES:
        return "an id"
    if distinct < 0.98 * len(numbers):
        return ""
    if Role.ID.fits(name) or Role.SERIAL.fits(name) or "".join(words).endswith("id"):
        return "an id"
    # Quantities that fill their range so densely would repeat.
    return "a row number" if np.ptp(numbers) < 2 * distinct and distinct > MOST_CODES else ""
