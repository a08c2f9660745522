"""What one offer's tests say of its lift in each cell, as a normal likelihood.

The forecast only steadies the comparison of contacted with held out. Its errors are unknowns that
both groups share: a level and a tilt for each test, a lasting error for each cell, and one more for
each cell of each test. They are fitted with the lift, by Fisher scoring, and integrated out.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Floats
from planner.planning.effect.pooling import cells
from planner.planning.effect.pooling.trials import Trial

_LEVEL, _TILT, _LASTING, _PASSING = 1.5, 0.15, 0.4, 0.2
"""Standard deviations of the forecast's errors, in the log of the rate of ordering."""
_LOOSE = 0.7**2 + 0.5**2 * (cells.alike(2) + cells.together(cells.RECENCY))
_LOOSE += 0.2**2 * np.eye(cells.COUNT)
"""A prior on the lift that only picks the point to approximate around."""
_ERRORS = _LASTING**2 / 2 * (cells.alike(2) + cells.together(cells.RECENCY))
_ERRORS += 0.15**2 * np.eye(cells.COUNT)
_MOST_STEPS = 30
_NEAR = 1e-6


@dataclass(frozen=True)
class Likelihood:
    """exp(pull·d − d·precision·d / 2), where d is each cell's log lift less the assumed one."""

    precision: Floats
    pull: Floats
    assumed: Floats
    """The log lift that was assumed in each cell, so that d = −assumed is no effect."""

    @classmethod
    def of(cls, trials: Sequence[Trial]) -> Likelihood:
        precision = np.zeros((cells.COUNT, cells.COUNT))
        pull, assumed = np.zeros((2, cells.COUNT))
        if trials:
            fit = _Fit(trials)
            seen = fit.seen
            precision[np.ix_(seen, seen)], pull[seen] = fit.run()
            told = 1 / (1 / fit.size).sum(axis=0)
            assumed[seen] = (told * fit.assumed) @ fit.lifts / (told @ fit.lifts)
        return cls(precision, pull, assumed)


class _Fit:
    """Arrays have a column for each cell of each test. The unknowns are the lifts, then errors."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        cell = np.hstack([trial.cell for trial in trials])
        self.size = np.hstack([trial.size * trial.freshness for trial in trials])
        self.rate = np.hstack([trial.rate for trial in trials])
        self.assumed = np.hstack([trial.assumed for trial in trials])
        self.hazard = _hazard(np.hstack([trial.p_without for trial in trials]))
        self.early = _hazard(np.hstack([trial.p_early for trial in trials]))
        self.seen = np.unique(cell)
        self.lifts = np.equal.outer(cell, self.seen).astype(np.float64)
        tests = np.repeat(np.eye(len(trials)), [len(trial.cell) for trial in trials], axis=0)
        tilts = tests * (cells.LOG_ODDS[cell, None] + 2)
        errors = np.hstack([self.lifts, _LEVEL * tests, _TILT * tilts])
        count, among = len(self.seen), np.ix_(self.seen, self.seen)
        self.error = np.hstack([np.zeros_like(self.lifts), errors])
        self.lift = np.hstack([self.lifts, np.zeros_like(errors)])
        self.prior = np.eye(self.lift.shape[1])
        self.prior[:count, :count] = 0
        self.prior[count : 2 * count, count : 2 * count] = np.linalg.inv(_ERRORS[among])
        self.loose = np.zeros_like(self.prior)
        self.loose[:count, :count] = np.linalg.inv(_LOOSE[among])

    def run(self) -> tuple[Floats, Floats]:
        error, lift = np.zeros((2, len(self.assumed)))
        for _ in range(_MOST_STEPS):
            ee, el, ll, e, l = self._quadratic(error, lift)  # noqa: E741
            own = ee + _PASSING**-2
            keep = 1 - ee / own
            of_error = (ee * keep)[:, None] * self.error + (el * keep)[:, None] * self.lift
            of_lift = (el * keep)[:, None] * self.error + (ll - el**2 / own)[:, None] * self.lift
            precision = self.error.T @ of_error + self.lift.T @ of_lift + self.prior
            pull = (e * keep) @ self.error + (l - el * e / own) @ self.lift
            best = np.linalg.solve(precision + self.loose, pull)
            new_error, new_lift = self.error @ best, self.lift @ best
            new_error += (e - ee * new_error - el * new_lift) / own
            step = max(np.abs(new_error - error).max(), np.abs(new_lift - lift).max())
            if step < 0.02:
                break
            error += (new_error - error) / max(step, 1)
            lift += (new_lift - lift) / max(step, 1)
        n = len(self.seen)
        through = np.linalg.solve(precision[n:, n:], precision[n:, :n]).T
        return precision[:n, :n] - through @ precision[n:, :n], pull[:n] - through @ pull[n:]

    def _quadratic(self, error: Floats, lift: Floats) -> tuple[Floats, ...]:
        """Each column's precision and pull in its error and its lift, around these values."""
        ratio = np.exp(np.stack([np.zeros_like(lift), self.assumed + lift]))
        hazard, early = self.hazard * np.exp(error), self.early * np.exp(error)
        q = -np.expm1(-early)
        raised = 1 + q * (ratio - 1)
        stay = np.clip(np.exp(-hazard) / raised, _NEAR, 1 - _NEAR)
        by_error = stay * (hazard + (ratio - 1) * (1 - q) * early / raised)
        by_lift = stay * q * ratio / raised * [[0], [1]]
        weight = self.size / (stay * (1 - stay))
        working = self.rate - (1 - stay) + by_error * error + by_lift * lift
        pairs = (by_error**2, by_error * by_lift, by_lift**2, by_error * working, by_lift * working)
        return tuple((weight * pair).sum(axis=0) for pair in pairs)


def _hazard(chance: Floats) -> Floats:
    return -np.log1p(-np.clip(chance, 1e-4, 1 - 1e-4))
