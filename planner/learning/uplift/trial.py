"""A test as arrays, with what could be expected of each person and of their assignment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from planner.common.progress import Progress, part
from planner.learning.features import Encoder
from planner.learning.uplift.expectation import Expectation, People, cross_fit, tamed
from planner.learning.uplift.learners import Lesson
from planner.learning.uplift.metrics import Codes, Flags, Floats, Measured, difference

_LEAST_CHANCE = 0.02
_PLAIN_AUC = 0.55
_PLAIN_LEVEL = 1e-5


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
        return Lesson(self.people[rows], expected, signal, self.binary)


def even_chances(arms: Codes) -> Floats:
    return np.tile(np.bincount(arms) / len(arms), (len(arms), 1))


def modelled_chances(
    people: People, arms: Codes, folds: Codes, progress: Progress
) -> tuple[Floats, bool]:
    """Each person's chance of each arm, and whether that plainly predicts the arm they were in."""
    count = int(arms.max()) + 1
    step = "Checking that the arms are alike"
    modelled = range(1 if count == 2 else 0, count)
    columns, plain = [], False
    for done, arm in enumerate(modelled):
        inside = arms == arm
        share = part(progress, done / len(modelled), (done + 1) / len(modelled))
        chance = cross_fit(people, inside.astype(float), folds, step, share).held_out
        columns.append(chance)
        if np.ptp(chance) > 0:
            test = stats.mannwhitneyu(chance[inside], chance[~inside], alternative="greater")
            auc = test.statistic / (inside.sum() * (~inside).sum())
            plain |= bool(auc > _PLAIN_AUC and test.pvalue < _PLAIN_LEVEL)
    chances = np.column_stack([1 - columns[0], *columns] if count == 2 else columns)
    chances = np.maximum(chances, np.minimum(_LEAST_CHANCE, even_chances(arms) / 4))
    return chances / chances.sum(axis=1, keepdims=True), plain
