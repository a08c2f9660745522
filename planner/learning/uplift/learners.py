"""The ways of guessing how a person's effect differs from the average.

Most regress the product of two residuals, the outcome's and the arm's, as the R-learner
does (Nie and Wager, 2021). Each is held back hard: effects are faint.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
)

from planner.common.arrays import Flags, Floats
from planner.learning.fitting import ridge
from planner.learning.uplift.outcome_model import People
from planner.learning.uplift.results import UpliftLearner

Scorer = Callable[[People, Floats], Floats]
"""Scores people, given their expected outcomes."""

BLENDED = (
    UpliftLearner.LINEAR,
    UpliftLearner.PROPORTIONAL,
    UpliftLearner.BOOSTED,
    UpliftLearner.FOREST,
    UpliftLearner.JOINT,
)
_ROWS_PER_TREE = 12_000
_COLUMNS_PER_SPLIT = 12


@dataclass(frozen=True)
class TrainingSet:
    people: People
    expected: Floats
    signal: Floats
    """Noise, but for its mean: the person's effect less the average one."""
    binary: bool
    outcome: Floats
    treated: Flags


def fit_learner(learner: UpliftLearner, training: TrainingSet) -> Scorer:
    return _FITTERS[learner](training)


def _response(training: TrainingSet) -> Scorer:
    return lambda people, expected: expected - training.expected.mean()


def _design(training: TrainingSet, people: People, expected: Floats) -> Floats:
    standard = (expected - training.expected.mean()) / (training.expected.std() or 1.0)
    return np.column_stack([people.linear, standard])


def _linear(training: TrainingSet) -> Scorer:
    model = ridge(_design(training, training.people, training.expected), training.signal)
    return lambda people, expected: model(_design(training, people, expected))


def _proportional(training: TrainingSet) -> Scorer:
    """Linear in the log odds, or in the log of an amount, to first order."""

    def room(expected: Floats) -> Floats:
        return expected * (1 - expected) if training.binary else np.abs(expected)

    usual = float(room(training.expected).mean()) or 1.0

    def scale(expected: Floats) -> Floats:
        return room(expected) / usual + 0.05

    def design(people: People, expected: Floats) -> Floats:
        columns = np.column_stack([_design(training, people, expected), np.ones(len(people))])
        return np.asarray(columns * np.sqrt(scale(expected))[:, None])

    model = ridge(
        design(training.people, training.expected),
        training.signal / np.sqrt(scale(training.expected)),
        intercept=False,
    )
    return lambda people, expected: model(design(people, expected)) * np.sqrt(scale(expected))


def _boosted(training: TrainingSet) -> Scorer:
    rows = len(training.signal)
    rounds = int(np.clip(rows // 100, 15, 60))
    model = HistGradientBoostingRegressor(
        learning_rate=0.05,
        max_iter=rounds,
        max_depth=3,
        min_samples_leaf=max(20, rows // 50),
        max_features=0.5,
        max_bins=32,
        early_stopping=False,
        random_state=0,
    )
    model.fit(np.column_stack([training.people.trees, training.expected]), training.signal)
    return lambda people, expected: model.predict(np.column_stack([people.trees, expected]))


def _forest(training: TrainingSet) -> Scorer:
    table = np.column_stack([training.people.trees, training.expected])
    drawn = min(len(table) // 2, _ROWS_PER_TREE)
    model = RandomForestRegressor(
        int(np.clip(len(table) // 100, 15, 60)),
        max_depth=6,
        min_samples_leaf=max(10, drawn // 60),
        max_features=min((table.shape[1] + 1) // 2, _COLUMNS_PER_SPLIT),
        max_samples=drawn,
        random_state=0,
    ).fit(table, training.signal)
    return lambda people, expected: model.predict(np.column_stack([people.trees, expected]))


def _joint(training: TrainingSet) -> Scorer:
    """The S-learner (Künzel and others, 2019), whose effects follow the outcome's own shape."""
    rows = len(training.outcome)
    binary = training.binary and len(np.unique(training.outcome)) == 2
    model = (HistGradientBoostingClassifier if binary else HistGradientBoostingRegressor)(
        max_iter=int(np.clip(rows // 100, 10, 80)),
        max_leaf_nodes=16,
        min_samples_leaf=max(20, rows // 500),
        max_bins=64,
        early_stopping=False,
        random_state=0,
    ).fit(
        np.column_stack([training.people.trees, training.treated]),
        training.outcome > 0 if binary else training.outcome,
    )

    def outcome(people: People, treated: bool) -> Floats:
        table = np.column_stack([people.trees, np.full(len(people), treated)])
        return np.asarray(model.predict_proba(table)[:, 1] if binary else model.predict(table))

    return lambda people, expected: outcome(people, True) - outcome(people, False)


def _blend(training: TrainingSet) -> Scorer:
    scorers = [fit_learner(learner, training) for learner in BLENDED]
    return lambda people, expected: np.mean([s(people, expected) for s in scorers], axis=0)


def _same(training: TrainingSet) -> Scorer:
    return lambda people, expected: np.zeros(len(people))


_FITTERS: dict[UpliftLearner, Callable[[TrainingSet], Scorer]] = {
    UpliftLearner.SAME: _same,
    UpliftLearner.RESPONSE: _response,
    UpliftLearner.LINEAR: _linear,
    UpliftLearner.PROPORTIONAL: _proportional,
    UpliftLearner.BOOSTED: _boosted,
    UpliftLearner.FOREST: _forest,
    UpliftLearner.JOINT: _joint,
    UpliftLearner.BLEND: _blend,
}
