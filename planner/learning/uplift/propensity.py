"""Each person's chance of being in each arm, and whether the arms were drawn at random."""

import numpy as np
from scipy import stats

from planner.common.arrays import Codes, Floats
from planner.common.progress import Progress, part
from planner.learning.uplift.outcome_model import (
    People,
    cross_fit,
    draw_folds,
)

_LEAST_CHANCE = 0.02
_PLAIN_AUC = 0.55
_PLAIN_LEVEL = 1e-5
_ROWS_TO_CHECK = 8000


def even_chances(arms: Codes) -> Floats:
    return np.tile(np.bincount(arms) / len(arms), (len(arms), 1))


def modelled_chances(people: People, arms: Codes, folds: Codes, progress: Progress) -> Floats:
    """Each person's chance of each arm, from models that did not see them."""
    count = int(arms.max()) + 1
    step = "Checking that the arms are alike"
    modelled = range(1 if count == 2 else 0, count)
    columns = []
    for done, arm in enumerate(modelled):
        share = part(progress, done / len(modelled), (done + 1) / len(modelled))
        columns.append(cross_fit(people, (arms == arm) * 1.0, folds, step, share).held_out)
    chances = np.column_stack([1 - columns[0], *columns] if count == 2 else columns)
    chances = np.maximum(chances, np.minimum(_LEAST_CHANCE, even_chances(arms) / 4))
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))


def predictable(people: People, arms: Codes, progress: Progress) -> bool:
    """Whether the features plainly tell who was in which arm."""
    count = int(arms.max()) + 1
    shuffled = np.random.default_rng(0).permutation(len(arms))
    rows = np.concatenate(
        [shuffled[arms[shuffled] == arm][: _ROWS_TO_CHECK // count] for arm in range(count)]
    )
    arms = arms[rows]
    chances = modelled_chances(people[rows], arms, draw_folds(arms, np.zeros(len(rows))), progress)
    for arm in range(count):
        inside, outside = chances[arms == arm, arm], chances[arms != arm, arm]
        test = stats.mannwhitneyu(inside, outside, alternative="greater")
        if test.statistic > _PLAIN_AUC * len(inside) * len(outside) and test.pvalue < _PLAIN_LEVEL:
            return True
    return False
