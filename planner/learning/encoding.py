"""Typed columns to the matrices that models take."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.preprocessing import OneHotEncoder

from planner.common.arrays import Floats
from planner.domain.categories import commonest_first, keys_of, truth_of
from planner.learning.results import Feature, FeatureKind

Matrix = NDArray[np.float32]
Columns = list[NDArray[Any]]

MOST_LEVELS = 32
_FEWEST_ROWS = 3
_LARGEST = 1e30
_FURTHEST = 5.0


class _Part(Protocol):
    """One feature's share of the matrices."""

    def trees(self, frame: pd.DataFrame) -> Columns: ...
    def linear(self, frame: pd.DataFrame) -> Columns: ...


class Encoder:
    """Learns levels and scales from `frame`, never from the outcome. Its matrices have no NaN."""

    def __init__(self, features: Sequence[Feature], frame: pd.DataFrame) -> None:
        self.features = tuple(features)
        dates = [feature.name for feature in features if feature.kind is FeatureKind.DATE]
        recency = {name: float(np.nansum(_days(frame[name]))) for name in dates}
        latest = max(recency, key=recency.__getitem__, default="")
        self._parts = [_part(feature, frame, latest) for feature in features]
        one = frame.iloc[:1]
        # The position in `features` that each column of a matrix comes from.
        self.tree_sources = _sources([part.trees(one) for part in self._parts])
        self.linear_sources = _sources([part.linear(one) for part in self._parts])

    def for_trees(self, frame: pd.DataFrame) -> Matrix:
        return _stacked([c for part in self._parts for c in part.trees(frame)], len(frame))

    def for_linear(self, frame: pd.DataFrame) -> Matrix:
        """On comparable scales, with long tails drawn in."""
        return _stacked([c for part in self._parts for c in part.linear(frame)], len(frame))


def numbers_of(feature: Feature, frame: pd.DataFrame) -> Floats:
    """Any feature but a category as numbers, NaN where blank."""
    column = frame[feature.name]
    if feature.kind is FeatureKind.DATE:
        return _days(column)
    if pd.api.types.is_numeric_dtype(column):
        return np.asarray(np.clip(column.to_numpy(dtype=float), -_LARGEST, _LARGEST))
    codes, keys = pd.factorize(keys_of(column))
    return np.array([truth_of(key) for key in keys], dtype=float)[codes]


def _part(feature: Feature, frame: pd.DataFrame, latest: str) -> _Part:
    if feature.kind is FeatureKind.CATEGORY:
        return _Category(feature.name, frame)
    if feature.kind is FeatureKind.DATE:
        return _Date(feature.name, frame, latest)
    return _Number(feature, frame)


def _sources(parts: list[Columns]) -> NDArray[np.intp]:
    return np.repeat(np.arange(len(parts)), np.array([len(p) for p in parts], dtype=np.intp))


def _stacked(columns: Columns, rows: int) -> Matrix:
    matrix = np.empty((len(columns), rows), dtype=np.float32)
    for position, column in enumerate(columns):
        matrix[position] = column
    return np.ascontiguousarray(matrix.T)


def _days(column: "pd.Series[Any]") -> Floats:
    days = column.to_numpy().astype("datetime64[D]")
    return np.where(np.isnat(days), np.nan, days.astype(float))


class _Scale:
    """Blanks take the median and are marked; values beyond those seen take the nearest seen.

    On 4,000 rows, `SimpleImputer` and `StandardScaler` take 15 times as long to transform a column.
    """

    def __init__(self, values: Floats) -> None:
        known = values[~np.isnan(values)]
        self._blanks = len(known) < len(values)
        known = known if len(known) else np.zeros(1)
        self._median, self._low, self._high = np.median(known), known.min(), known.max()
        skew = np.mean(((known - known.mean()) / (known.std() or 1)) ** 3)
        self._unit = 0.0
        if abs(skew) > 1.5 and len(np.unique(known)) > 2:
            self._unit = float(np.quantile(np.abs(known[known != 0]), 0.25))
        self._moments = [(v.mean(), v.std() or 1.0) for v in self._views(known)]

    def _views(self, values: Floats) -> list[Floats]:
        return [values, np.arcsinh(values / self._unit)] if self._unit else [values]

    def trees(self, values: Floats) -> Columns:
        blank = np.isnan(values)
        filled = np.where(blank, self._median, np.clip(values, self._low, self._high))
        return [filled, blank] if self._blanks else [filled]

    def linear(self, values: Floats) -> Columns:
        filled, *marks = self.trees(values)
        views = zip(self._views(filled), self._moments, strict=True)
        return [np.clip((v - mean) / sd, -_FURTHEST, _FURTHEST) for v, (mean, sd) in views] + marks


class _Number:
    def __init__(self, feature: Feature, frame: pd.DataFrame) -> None:
        self._feature = feature
        values = numbers_of(feature, frame)
        self._scale = _Scale(values)
        codes, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        self._codes = (
            codes[counts >= _FEWEST_ROWS] if feature.kind is FeatureKind.CODE else codes[:0]
        )

    def trees(self, frame: pd.DataFrame) -> Columns:
        return self._scale.trees(numbers_of(self._feature, frame))

    def linear(self, frame: pd.DataFrame) -> Columns:
        values = numbers_of(self._feature, frame)
        if self._feature.kind is FeatureKind.FLAG:
            return self._scale.trees(values)
        return self._scale.linear(values) + [values == code for code in self._codes]


class _Category:
    """A column for each common value. Rare and unseen values are in none of them."""

    def __init__(self, name: str, frame: pd.DataFrame) -> None:
        self._name = name
        counts = commonest_first(keys_of(frame[name]))
        common = max(1, min(MOST_LEVELS, int((counts >= _FEWEST_ROWS).sum())))
        shown = counts.index[: 1 if len(counts) == 2 else common].to_numpy(object)
        self._one_hot = OneHotEncoder(
            categories=[shown], handle_unknown="ignore", sparse_output=False, dtype=bool
        ).fit(shown[:, None])
        self._frequency = np.log1p(counts) / np.log1p(len(frame))

    def trees(self, frame: pd.DataFrame) -> Columns:
        keys = keys_of(frame[self._name])
        columns: Columns = list(self._one_hot.transform(keys[:, None]).T)
        if len(self._frequency) > MOST_LEVELS:
            columns.append(pd.Series(keys).map(self._frequency).fillna(0).to_numpy())
        return columns

    linear = trees


class _Date:
    """The day, the season, the weekday, and the time until the table's latest date column."""

    def __init__(self, name: str, frame: pd.DataFrame, latest: str) -> None:
        self._name, self._latest = name, latest
        self._scales = [_Scale(values) for values in self._readings(frame)]

    def _readings(self, frame: pd.DataFrame) -> list[Floats]:
        days = _days(frame[self._name])
        season, weekday = days * 2 * np.pi / 365.25, (days + 3) % 7
        readings = [days, np.sin(season), np.cos(season), weekday, weekday // 5]
        if self._latest != self._name:
            readings.append(_days(frame[self._latest]) - days)
        return readings

    def trees(self, frame: pd.DataFrame) -> Columns:
        pairs = zip(self._scales, self._readings(frame), strict=True)
        return [column for scale, values in pairs for column in scale.trees(values)]

    def linear(self, frame: pd.DataFrame) -> Columns:
        pairs = zip(self._scales, self._readings(frame), strict=True)
        return [column for scale, values in pairs for column in scale.linear(values)]
