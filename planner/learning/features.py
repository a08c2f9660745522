"""Which columns a model may learn from."""

from typing import Any

import pandas as pd

from planner.domain.categories import BLANK, keys_of, truth_of
from planner.domain.dataset import ColumnType, Dataset
from planner.domain.identifiers import MOST_CODES, identifier
from planner.learning.request import Request
from planner.learning.results import Feature, FeatureKind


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
    if name == request.by_group and name not in data.personal:
        return "it groups the rows for validation"
    return identifier(data, name)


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
        if 2 < len(values) <= MOST_CODES and not (values % 1).any()
        else FeatureKind.NUMBER
    )
