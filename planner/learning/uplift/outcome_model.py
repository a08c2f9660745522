"""What to expect of a person whatever the arm: the yardstick against which effects stand out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

from planner.common.arrays import Codes, Flags, Floats
from planner.common.progress import Progress
from planner.learning.encoding import Encoder
from planner.learning.fitting import logistic_regression, ridge, stratified_folds

FOLDS = 5
_FEWEST_EVENTS = 10


@dataclass(frozen=True)
class People:
    """Features, encoded both ways, with no blanks."""

    trees: Floats
    linear: Floats

    def __len__(self) -> int:
        return len(self.trees)

    def __getitem__(self, rows: Flags | Codes) -> "People":
        return People(self.trees[rows], self.linear[rows])


Model = Callable[[People], Floats]


@dataclass(frozen=True)
class OutcomeModel:
    held_out: Floats
    predict: Model


def draw_folds(arms: Codes, outcome: Floats) -> Codes:
    """Each fold gets its share of every arm, and of its buyers."""
    return stratified_folds(2 * arms + (outcome != 0), FOLDS)


def winsorised(amounts: Floats) -> Floats:
    """Without the few extremes that a squared error would chase."""
    if not amounts.any():
        return amounts
    low, high = np.quantile(amounts[amounts != 0], [0.005, 0.995])
    return np.clip(amounts, min(low, 0), max(high, 0))


def cross_fit(
    people: People, target: Floats, folds: Codes, step: str, progress: Progress
) -> OutcomeModel:
    """Boosted trees and a linear model, mixed by their errors on rows that they did not see."""
    binary = bool(np.isin(target, (0, 1)).all())
    target = winsorised(target)
    models, held_out = [], np.empty((2, len(target)))
    for fold in range(FOLDS):
        progress(step, fold / FOLDS)
        seen = folds != fold
        models.append(_fit_both(people[seen], target[seen], binary))
        held_out[:, ~seen] = [model(people[~seen]) for model in models[-1]]
    apart = held_out[0] - held_out[1]
    share = float(np.clip(apart @ (target - held_out[1]) / max(apart @ apart, 1e-300), 0, 1))
    low, high = target.min(), target.max()

    def predict(new: People) -> Floats:
        mixed = [share * trees(new) + (1 - share) * linear(new) for trees, linear in models]
        return np.asarray(np.clip(np.mean(mixed, axis=0), low, high))

    return OutcomeModel(np.clip(held_out[1] + share * apart, low, high), predict)


def _fit_both(people: People, target: Floats, binary: bool) -> tuple[Model, Model]:
    if not people.trees.shape[1] or np.sum(target != np.median(target)) < _FEWEST_EVENTS:

        def mean(new: People) -> Floats:
            return np.full(len(new), target.mean())

        return mean, mean
    settings = {
        "max_iter": int(np.clip(len(target) // 40, 20, 150)),
        "max_leaf_nodes": 12,
        "min_samples_leaf": max(20, len(target) // 400),
        "l2_regularization": 10.0,
        "max_bins": 63,
        "early_stopping": len(target) >= 1000,
        "n_iter_no_change": 6,
        "random_state": 0,
    }
    if binary:
        trees = HistGradientBoostingClassifier(**settings).fit(people.trees, target)
        linear = logistic_regression(20.0, max_iter=500, tol=1e-3).fit(people.linear, target)
        return (
            lambda new: trees.predict_proba(new.trees)[:, 1],
            lambda new: expit(linear.decision_function(new.linear)),
        )
    trees = HistGradientBoostingRegressor(**settings).fit(people.trees, target)
    line = ridge(people.linear, target)
    return lambda new: trees.predict(new.trees), lambda new: line(new.linear)


def encoded(encoder: Encoder, frame: pd.DataFrame) -> People:
    return People(encoder.for_trees(frame).astype(float), encoder.for_linear(frame).astype(float))
