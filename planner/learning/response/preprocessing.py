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
from planner.learning.fitting import target_encoder
from planner.learning.request import Task
from planner.learning.results import Feature, FeatureKind

_PRIOR_ROWS = 20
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
        self._many: list[tuple[str, Any]] = []
        self._few: list[tuple[str, Any]] = []
        self._own_blocks: list[Floats] = []
        targets = outcome[:, None]
        if task is Task.CLASS:
            targets = (targets == np.unique(outcome)[:_MOST_CLASSES]).astype(float)
        targets = (targets - targets.mean(0)) / np.maximum(targets.std(0), 1e-12)
        many, few = [], []
        for position, feature in enumerate(features):
            if feature.kind is not FeatureKind.CATEGORY:
                continue
            keys = keys_of(frame[feature.name])[:, None]
            if len(set(keys.flat)) > MOST_LEVELS:
                for target in targets.T:
                    encoder = target_encoder(_PRIOR_ROWS)
                    self._own_blocks.append(encoder.fit_transform(keys, target))
                    self._many.append((feature.name, encoder))
                    many.append(position)
            elif task is not Task.CLASS:
                self._few.append(
                    (feature.name, target_encoder(_PRIOR_ROWS).fit(keys, targets[:, 0]))
                )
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


def _looked_up(encoders: list[tuple[str, Any]], frame: pd.DataFrame) -> list[Floats]:
    return [encoder.transform(keys_of(frame[name])[:, None]) for name, encoder in encoders]
