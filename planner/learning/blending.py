"""Joining models' forecasts, and calibrating the result.

A forecast has a column for the chance of each class, or a single one for an amount.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import fminbound, minimize
from scipy.special import expit, softmax

from planner.common.arrays import Floats
from planner.learning.results import Calibration

_STEPS = 10
_TINY = 1e-9
_SLOPES = (0.02, 3.0)


def losses(forecast: Floats, outcome: Floats) -> Floats:
    """Each row's log loss or squared error."""
    if forecast.shape[1] == 1:
        return (forecast[:, 0] - outcome) ** 2
    return -np.log(_of_truth(forecast, outcome))


def blend_weights(forecasts: Sequence[Floats], outcome: Floats) -> Floats:
    """Forward selection with replacement (Caruana et al., 2004); one model may take it all."""
    amount = forecasts[0].shape[1] == 1
    parts = np.array([f[:, 0] - outcome if amount else _of_truth(f, outcome) for f in forecasts])
    counts = np.zeros(len(parts))
    tried = []
    for step in range(1, _STEPS + 1):
        mixes = (counts @ parts + parts) / step
        loss = (mixes**2 if amount else -np.log(mixes)).mean(axis=1)
        counts[loss.argmin()] += 1
        tried.append((loss.min(), counts / step))
    return min(tried, key=lambda pair: pair[0])[1]


def blended(forecasts: Sequence[Floats], weights: Sequence[float] | Floats) -> Floats:
    return sum((w * f for w, f in zip(weights, forecasts, strict=True)), np.zeros(1))


def calibration_for(forecast: Floats, outcome: Floats) -> Calibration:
    """Platt's scaling, a temperature for classes, or a straight line for an amount.

    The slope stays positive, so that the order of the scores is kept.
    """
    if forecast.shape[1] == 1:
        centred = forecast[:, 0] - forecast.mean()
        fitted = centred @ outcome / (centred @ centred) if forecast.std() > _TINY else 1
        slope = float(np.clip(fitted, _SLOPES[0], 1.5))
        return Calibration(slope, float(outcome.mean() - slope * forecast.mean()))

    def loss(slope: float, shift: float = 0.0) -> float:
        # A weak pull to no change keeps a perfectly separated sample from claiming certainty.
        pull = ((slope - 1) ** 2 + shift**2 / 10) / 2
        total = losses(calibrated(forecast, Calibration(slope, shift)), outcome).sum() + pull
        return float(total / len(outcome))

    if forecast.shape[1] > 2:
        return Calibration(float(fminbound(loss, *_SLOPES)))

    def line_loss(line: Floats) -> float:
        return loss(line[0], line[1])

    line = minimize(line_loss, np.array([1.0, 0.0]), bounds=[_SLOPES, (-10, 10)]).x
    return Calibration(float(line[0]), float(line[1]))


def calibrated(forecast: Floats, line: Calibration) -> Floats:
    if forecast.shape[1] == 1:
        return forecast * line.slope + line.shift
    logs = np.log(np.maximum(forecast, _TINY))
    if forecast.shape[1] > 2:
        return softmax(logs * line.slope, axis=1)
    yes = expit((logs[:, 1] - logs[:, 0]) * line.slope + line.shift)
    return np.column_stack([1 - yes, yes])


def _of_truth(forecast: Floats, outcome: Floats) -> Floats:
    chances: Floats = forecast[np.arange(len(outcome)), outcome.astype(int)]
    return np.maximum(chances, _TINY)
