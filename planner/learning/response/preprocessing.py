"""The matrices of one fit: the encoder's, and the past outcome of each category."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.common.arrays import Floats
from planner.domain.categories import keys_of
from planner.learning.encoding import MOST_LEVELS, Encoder, Matrix
from planner.learning.request import Task
from planner.learning.results import Feature, FeatureKind

_Table = tuple["pd.Index[Any]", Floats]

_PRIOR_ROWS = 20
_PARTS = 5
_MOST_CLASSES = 6


@dataclass(frozen=True)
class Inputs:
    trees: Matrix
    linear: Matrix

    def __len__(self) -> int:
        return len(self.trees)

    def take(self, rows: NDArray[Any]) -> "Inputs":
        return Inputs(self.trees[rows], self.linear[rows])


class Design:
    """Target encoding as in Micci-Barreca (2001).

    A category with many values gains its past outcome, taken for a training row from other rows.
    One with few is given to trees as a single column in the order of its past outcome, which is
    several times faster than a column for each value. Classes have no such order.
    """

    def __init__(
        self, features: Sequence[Feature], frame: pd.DataFrame, task: Task, outcome: Floats
    ) -> None:
        self._encoder = Encoder(features, frame)
        self._many: dict[str, _Table] = {}
        self._few: dict[str, _Table] = {}
        self._own_blocks: list[Floats] = []
        targets = outcome[:, None]
        if task is Task.CLASS:
            targets = (targets == np.unique(outcome)[:_MOST_CLASSES]).astype(float)
        targets = (targets - targets.mean(0)) / np.maximum(targets.std(0), 1e-12)
        many, few = [], []
        for position, feature in enumerate(features):
            if feature.kind is not FeatureKind.CATEGORY:
                continue
            codes, levels = pd.factorize(keys_of(frame[feature.name]))
            table = pd.Index(levels), _means(codes, targets, len(levels))
            if len(levels) > MOST_LEVELS:
                self._many[feature.name] = table
                self._own_blocks.append(_from_other_rows(codes, targets, len(levels)))
                many += [position] * targets.shape[1]
            elif task is not Task.CLASS:
                self._few[feature.name] = table
                few.append(position)
        self._plain = ~np.isin(self._encoder.tree_sources, few)
        self.tree_sources = np.append(self._encoder.tree_sources[self._plain], few + many)
        self.linear_sources = np.append(self._encoder.linear_sources, many)

    def training(self, frame: pd.DataFrame) -> Inputs:
        """For the rows that it was made from."""
        return self._joined(frame, self._own_blocks)

    def unseen(self, frame: pd.DataFrame) -> Inputs:
        return self._joined(frame, _looked_up(self._many, frame))

    def _joined(self, frame: pd.DataFrame, blocks: list[Floats]) -> Inputs:
        plain = self._encoder.for_trees(frame)[:, self._plain]
        return Inputs(
            np.hstack([plain, *_looked_up(self._few, frame), *blocks], dtype=np.float32),
            np.hstack([self._encoder.for_linear(frame), *blocks], dtype=np.float32),
        )


def _looked_up(tables: dict[str, _Table], frame: pd.DataFrame) -> list[Floats]:
    return [
        means[levels.get_indexer(pd.Index(keys_of(frame[name])))]
        for name, (levels, means) in tables.items()
    ]


def _from_other_rows(codes: NDArray[np.intp], targets: Floats, levels: int) -> Floats:
    parts = np.random.default_rng(0).permutation(len(codes)) % _PARTS
    block = np.empty_like(targets)
    for held in (parts == part for part in range(_PARTS)):
        block[held] = _means(codes[~held], targets[~held], levels)[codes[held]]
    return block


def _means(codes: NDArray[np.intp], targets: Floats, levels: int) -> Floats:
    """With a last row of zeros, the average, for unseen values."""
    sums = np.column_stack([np.bincount(codes, target, levels + 1) for target in targets.T])
    return sums / (np.bincount(codes, minlength=levels + 1) + _PRIOR_ROWS)[:, None]
