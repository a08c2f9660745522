"""A test as arrays, with what could be expected of each person and of their assignment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from planner.common.arrays import Codes, Flags, Floats
from planner.common.progress import Progress, part
from planner.learning.features import Encoder
from planner.learning.uplift.expectation import Expectation, People, cross_fit, draw_folds, tamed
from planner.learning.uplift.learners import Lesson
from planner.learning.uplift.metrics import Measured, difference

_LEAST_CHANCE = 0.02
_PLAIN_AUC = 0.55
_PLAIN_LEVEL = 1e-5
_ROWS_TO_CHECK = 8000


def encoded(encoder: Encoder, frame: pd.DataFrame) -> People:
    return People(encoder.for_trees(frame).astype(float), encoder.for_linear(frame).astype(float))


@dataclass(frozen=True)
class Contrast:
    """One arm beside the control."""

    rows: Codes
    treated: Flags
    chance: Floats
    outcome: Floats
    surprise: Floats
    """The outcome less what was expected of the person: the same effect, with less noise."""

    def effect(self, among: Flags | slice = slice(None)) -> Measured:
        return difference(self.surprise[among], self.treated[among], self.chance[among])


@dataclass(frozen=True)
class Trial:
    people: People
    outcome: Floats
    arms: Codes
    folds: Codes
    expected: Expectation
    chances: Floats
    """Of each person being in each arm, the control first."""
    binary: bool

    def contrast(self, arm: int) -> Contrast:
        rows = np.flatnonzero((self.arms == 0) | (self.arms == arm))
        chance = self.chances[rows, arm] / (self.chances[rows, 0] + self.chances[rows, arm])
        surprise = (self.outcome - self.expected.held_out)[rows]
        return Contrast(rows, self.arms[rows] == arm, chance, self.outcome[rows], surprise)

    def lesson(self, arm: int, seen: Flags | None = None) -> Lesson:
        pair = self.contrast(arm)
        inside = np.ones(len(pair.rows), bool) if seen is None else seen[pair.rows]
        rows = pair.rows[inside]
        expected = self.expected.held_out[rows]
        surprise = tamed(self.outcome[rows]) - expected
        surprise -= surprise.mean()
        luck = (pair.treated - pair.chance)[inside]
        average = (luck @ surprise) / (luck @ luck)
        signal = luck * (surprise - average * luck) / np.mean(luck**2)
        return Lesson(
            self.people[rows],
            expected,
            signal,
            self.binary,
            tamed(self.outcome[rows]),
            pair.treated[inside],
        )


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
