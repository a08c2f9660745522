"""Boosted trees on a shop's own latest months, averaged with the network's chance.

They find what no simulated shop had, and their errors differ from the network's. They are
fitted for one window only: the average becomes a factor on all of a customer's hazards, so
that a longer window still never has a lower chance.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import ThreadpoolController

from planner.scoring.features import OWN_HISTORY
from planner.scoring.hindcasts import Hindcast
from planner.scoring.network import Curves
from planner.scoring.periods import chance_within
from planner.scoring.purchases import Reals

if TYPE_CHECKING:
    from sklearn.ensemble import HistGradientBoostingClassifier

_DAYS = 30
_WINDOWS = 6
_FEWEST_OF_EACH = 50
_LARGEST_FACTOR = 4.0
"""Trees cannot tell a small chance from a tiny one, and must not revive the long gone."""


@dataclass(frozen=True)
class BoostedTrees:
    trees: HistGradientBoostingClassifier
    threads: ThreadpoolController
    """OpenMP is loaded with the trees, too late for a limit set before them."""

    def blended(self, curves: Curves, hazards: Reals) -> Reals:
        first = chance_within(hazards, _DAYS)
        with self.threads.limit(limits=1, user_api="openmp"):
            second = self.trees.predict_proba(_inputs(curves))[:, 1]
        factor = np.log1p(-(first + second) / 2) / np.log1p(-first)
        held: Reals = factor.clip(1 / _LARGEST_FACTOR, _LARGEST_FACTOR)
        return hazards * held[:, None]


def fit_trees(hindcasts: list[Hindcast]) -> BoostedTrees | None:
    """None where too few customers ordered, or too few did not."""
    finished = [hindcast for hindcast in hindcasts if hindcast.days_ago >= _DAYS][:_WINDOWS]
    if not finished:
        return None
    bought = np.concatenate([hindcast.wait <= _DAYS for hindcast in finished])
    if min(bought.sum(), (~bought).sum()) < _FEWEST_OF_EACH:
        return None
    # Slow to import, and commands that find their scores cached never need it.
    from sklearn.ensemble import HistGradientBoostingClassifier

    trees = HistGradientBoostingClassifier(
        max_iter=40,
        learning_rate=0.12,
        max_depth=4,
        min_samples_leaf=40,
        l2_regularization=10,
        max_bins=63,
        early_stopping=False,
        random_state=0,
    )
    threads = ThreadpoolController()
    with threads.limit(limits=1, user_api="openmp"):
        trees.fit(np.vstack([_inputs(hindcast.curves) for hindcast in finished]), bought)
    return BoostedTrees(trees, threads)


def _inputs(curves: Curves) -> Reals:
    return np.column_stack([curves.features[:, OWN_HISTORY], chance_within(curves.hazards, 90)])
