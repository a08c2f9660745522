"""The matrices of one fit: the encoder's, and the past outcome of each many-valued category."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.learning.categories import keys_of
from planner.learning.encoding import MOST_LEVELS, Encoder, Floats, Matrix
from planner.learning.request import Task
from planner.learning.results import Feature, Kind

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
    """Target encoding as in Micci-Barreca (2001); no training row sees its own outcome."""

    def __init__(
        self, features: Sequence[Feature], frame: pd.DataFrame, task: Task, outcome: Floats
    ) -> None:
        self._encoder = Encoder(features, frame)
        self._tables: dict[str, tuple[pd.Index[Any], Floats]] = {}
        targets = outcome[:, None]
        if task is Task.CLASS:
            targets = (targets == np.unique(outcome)[:_MOST_CLASSES]).astype(float)
        targets = (targets - targets.mean(0)) / np.maximum(targets.std(0), 1e-12)
        parts = np.random.default_rng(0).permutation(len(frame)) % _PARTS
        blocks, sources = [], []
        for position, feature in enumerate(features):
            if feature.kind is not Kind.CATEGORY:
                continue
            codes, levels = pd.factorize(keys_of(frame[feature.name]))
            if len(levels) <= MOST_LEVELS:
                continue
            self._tables[feature.name] = pd.Index(levels), _means(codes, targets, len(levels))
            block = np.empty_like(targets)
            for held in (parts == part for part in range(_PARTS)):
                block[held] = _means(codes[~held], targets[~held], len(levels))[codes[held]]
            blocks.append(block)
            sources += [position] * targets.shape[1]
        self.tree_sources = np.append(self._encoder.tree_sources, sources)
        self.linear_sources = np.append(self._encoder.linear_sources, sources)
        self._own_blocks = blocks

    def training(self, frame: pd.DataFrame) -> Inputs:
        """For the rows that it was made from."""
        return self._joined(frame, self._own_blocks)

    def unseen(self, frame: pd.DataFrame) -> Inputs:
        blocks = [
            means[levels.get_indexer(pd.Index(keys_of(frame[name])))]
            for name, (levels, means) in self._tables.items()
        ]
        return self._joined(frame, blocks)

    def _joined(self, frame: pd.DataFrame, blocks: list[Floats]) -> Inputs:
        return Inputs(
            np.hstack([self._encoder.for_trees(frame), *blocks], dtype=np.float32),
            np.hstack([self._encoder.for_linear(frame), *blocks], dtype=np.float32),
        )


def _means(codes: NDArray[np.intp], targets: Floats, levels: int) -> Floats:
    """With a last row of zeros, the average, for unseen values."""
    sums = np.column_stack([np.bincount(codes, target, levels + 1) for target in targets.T])
    return sums / (np.bincount(codes, minlength=levels + 1) + _PRIOR_ROWS)[:, None]
