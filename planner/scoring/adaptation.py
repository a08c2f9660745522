"""Corrects the bundled model from a shop's own earlier windows.

A proportional-hazards regression with the network's hazards as the offset and a ridge prior
of "no correction", so that a small shop keeps the bundled forecast. Each earlier date has its
own intercept: a good or bad month must not be mistaken for a trait of its customers.
"""

from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags
from planner.scoring.hindcasts import Hindcast
from planner.scoring.network import Curves
from planner.scoring.periods import EDGES, LENGTHS, chance_within
from planner.scoring.purchases import Reals

_FOLLOW_UP = 90
_FEWEST_BUYERS = 30
_HALF_LIFE = 240
_COEFFICIENT_SPREAD = 0.07
_LEVEL_PRIOR = 1.0
"""In windows of `_FOLLOW_UP` days, the weight of "the bundled level is right"."""
_LARGEST_CORRECTION = 1.5


@dataclass(frozen=True)
class Adaptation:
    windows: int
    coefficients: Reals
    intercept: float

    def hazards(self, curves: Curves) -> Reals:
        correction = _design(curves) @ self.coefficients + self.intercept
        factor: Reals = np.exp(correction.clip(-_LARGEST_CORRECTION, _LARGEST_CORRECTION))
        return curves.hazards * factor[:, None]


@dataclass(frozen=True)
class _Window:
    design: Reals
    survived: Reals
    """The hazard that each customer sat through without ordering."""
    bought: Flags
    final: Reals
    """The hazard of the period in which they ordered."""
    weight: float

    def slopes(self, correction: Reals) -> tuple[Reals, Reals]:
        """The log likelihood's first and minus its second derivative, per customer."""
        factor = np.exp(correction.clip(-4, 4))
        final = (self.final * factor).clip(1e-9, 30)
        pull = final / np.expm1(final)
        survived = self.survived * factor
        return self.bought * pull - survived, self.bought * pull * (pull + final - 1) + survived


def adapt_to(hindcasts: list[Hindcast], now: Curves) -> Adaptation | None:
    """None where too few customers have come back to learn from."""
    starts = [0, *(hindcast.days_ago for hindcast in hindcasts)]
    windows = [_window(r, r.days_ago - later) for r, later in zip(hindcasts, starts, strict=False)]
    if max((window.bought.sum() for window in windows), default=0) < _FEWEST_BUYERS:
        return None
    coefficients = _fit(windows)

    # The regression moves chance between customers; only the earlier levels move the total.
    sure = np.array([w.weight * w.bought.sum() / (w.bought.sum() + 50) for w in windows])
    misses = np.array([_level(window) for window in windows])
    level = float(sure @ misses / (sure.sum() + _LEVEL_PRIOR))
    target = chance_within(now.hazards * np.exp(level), _FOLLOW_UP).sum()
    correction = _design(now) @ coefficients
    intercept = -float(correction.mean())
    for _ in range(12):
        adapted = Adaptation(len(windows), coefficients, intercept)
        intercept += np.log(target / chance_within(adapted.hazards(now), _FOLLOW_UP).sum())
    return adapted


def _design(curves: Curves) -> Reals:
    risk = np.log(curves.hazards[:, :3].sum(axis=1, keepdims=True)).clip(-7, 3)
    return np.hstack([curves.features, curves.summary, risk], dtype=np.float32)


def _window(hindcast: Hindcast, spacing: int) -> _Window:
    follow_up = min(hindcast.days_ago, _FOLLOW_UP)
    hazards = hindcast.curves.hazards
    bought = hindcast.wait <= follow_up
    period = np.searchsorted(EDGES[1:], np.minimum(hindcast.wait, follow_up))
    final = hazards[np.arange(len(period)), period]
    survived = (hazards * (np.arange(len(LENGTHS)) < period[:, None])).sum(axis=1)
    design = _design(hindcast.curves)
    # Windows overlap, so each counts only for its share of the calendar.
    weight = spacing / _FOLLOW_UP * 0.5 ** (hindcast.days_ago / _HALF_LIFE)
    return _Window(design - design.mean(axis=0), survived + final * ~bought, bought, final, weight)


def _level(window: _Window) -> float:
    """The log of the factor on all hazards that fits this window best."""
    level = 0.0
    for _ in range(5):
        slope, bend = window.slopes(np.array(level))
        level += float(np.clip((slope.sum() - level) / (bend.sum() + 1), -1, 1))
    return level


def _fit(windows: list[_Window]) -> Reals:
    """Newton's method, with each window's intercept profiled out."""
    size = windows[0].design.shape[1]
    coefficients = np.zeros(size)
    intercepts = np.array([_level(window) for window in windows])
    for _ in range(4):
        gradient = -coefficients / _COEFFICIENT_SPREAD**2
        curvature = np.eye(size) / _COEFFICIENT_SPREAD**2
        centres, steps = np.empty((len(windows), size)), np.empty(len(windows))
        for index, window in enumerate(windows):
            correction = window.design @ coefficients.astype(np.float32) + intercepts[index]
            slope, bend = (part.astype(np.float32) for part in window.slopes(correction))
            centres[index] = bend @ window.design / (bend.sum() + 1)
            steps[index] = (slope.sum() - intercepts[index]) / (bend.sum() + 1)
            centred = window.design - centres[index].astype(np.float32)
            gradient += window.weight * (slope @ centred)
            centred *= np.sqrt(bend.clip(0))[:, None]
            curvature += window.weight * (centred.T @ centred)
        step = np.linalg.solve(curvature, gradient)
        coefficients += step
        intercepts += (steps - centres @ step).clip(-1, 1)
    return coefficients.astype(np.float32)
