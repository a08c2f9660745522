"""Which columns a model may learn from."""

from typing import Any

import numpy as np
import pandas as pd

from planner.domain.categories import BLANK, keys_of, truth_of
from planner.domain.dataset import ColumnType, Dataset, name_words
from planner.learning.request import Request
from planner.learning.results import Feature, FeatureKind

_MOST_CODES = 24
_ID_WORDS = frozenset({"id", "uuid", "guid", "key", "ref", "index", "idx"})
_SERIAL_WORDS = _ID_WORDS | {"number", "no", "nr", "num", "code", "row"}


def choose_features(
    data: Dataset, request: Request
) -> tuple[tuple[Feature, ...], tuple[tuple[str, str], ...]]:
    """The features, and each other column (but the outcome and arm) with why it is left out."""
    features, left_out = [], []
    for name, column_type in data.types.items():
        if name in (request.outcome, request.arm):
            continue
        if reason := _objection(data, request, name):
            left_out.append((name, reason))
        else:
            features.append(Feature(name, column_type, _kind(data.values[name], column_type)))
    return tuple(features), tuple(left_out)


def named_as_id(name: str) -> bool:
    return not _ID_WORDS.isdisjoint(name_words(name)[-1:])


def _objection(data: Dataset, request: Request, name: str) -> str:
    if name in request.ignore:
        return "you asked to ignore it"
    if name == request.text:
        return "free text"
    column, column_type = data.values[name], data.types[name]
    if column_type is ColumnType.TEXT:
        column = pd.Series(keys_of(column))
    if column.nunique(dropna=False) < 2:
        return "the same in every row"
    if name in request.keep:
        return ""
    if name in data.personal:
        return "an id" if data.personal[name] == "customer_id" else "a name or contact detail"
    if name == request.by_group:
        return "it groups the rows for validation"
    if column_type is ColumnType.NUMBER:
        return _serial(name, column.dropna())
    if column_type is ColumnType.TEXT:
        filled = column[column != BLANK]
        if filled.nunique() > max(_MOST_CODES, len(filled) / 2):
            return "an id or free text: most values occur once"
        if named_as_id(name) and filled.nunique() > max(_MOST_CODES, len(filled) / 50):
            return "an id"
    return ""


def _serial(name: str, column: "pd.Series[Any]") -> str:
    numbers, words = column.to_numpy(dtype=float), name_words(name)
    if len(numbers) < 3 or (numbers % 1).any():
        return ""
    distinct = len(np.unique(numbers))
    if words[:1] == ["unnamed"] and distinct > len(numbers) / 10:
        return "a row number"
    if named_as_id(name) and words[-1] != "index" and distinct > _MOST_CODES:
        return "an id"
    if distinct < 0.98 * len(numbers):
        return ""
    if not _SERIAL_WORDS.isdisjoint(words[-1:]) or "".join(words).endswith("id"):
        return "an id"
    # Quantities that fill their range so densely would repeat.
    return "a row number" if np.ptp(numbers) < 2 * distinct and distinct > _MOST_CODES else ""


def _kind(column: "pd.Series[Any]", column_type: ColumnType) -> FeatureKind:
    if column_type is ColumnType.DATE:
        return FeatureKind.DATE
    if column_type is ColumnType.TEXT:
        truths = {str(truth_of(key)) for key in set(keys_of(column)) - {BLANK}}
        return FeatureKind.FLAG if truths == {"0.0", "1.0"} else FeatureKind.CATEGORY
    values = column.dropna().unique()
    if set(values) == {0, 1}:
        return FeatureKind.FLAG
    return (
        FeatureKind.CODE
        if 2 < len(values) <= _MOST_CODES and not (values % 1).any()
        else FeatureKind.NUMBER
    )
