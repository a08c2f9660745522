"""How often a shop's customers came back, by how often and how lately they had ordered."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from planner.scoring.purchases import Integers, Purchases, Reals

_SILENCES = np.array([0, 4, 10, 21, 45, 90, 180, 300, 420, 730, 1500])
_MIDPOINTS = np.log1p((_SILENCES[:-1] + _SILENCES[1:]) / 2)
_COLUMN_BY_SILENCE = np.interp(
    np.log1p(np.arange(_SILENCES[-1])), _MIDPOINTS, np.arange(len(_MIDPOINTS))
)
_FREQUENCIES = np.array([2, 3, 5, 9, 20])
_CLASSES = len(_FREQUENCIES) + 1
_PRIOR_ORDERS = 3.0
_PACE_DAYS = 120
_LOG_PACES = np.arange(-7.0, 0)


@dataclass(frozen=True)
class LifeTable:
    """A row per class of order count, a column per length of silence."""

    log_rate: Reals
    """Of orders per customer and day."""
    evidence: Reals
    """The log of how many orders the cell would be expected to have seen."""

    def rate_at(self, order_days: Integers, silence: Integers) -> Reals:
        return _look_up(self.log_rate, order_days, silence)

    def evidence_at(self, order_days: Integers, silence: Integers) -> Reals:
        return _look_up(self.evidence, order_days, silence)


def life_table(purchases: Purchases, lookback: int) -> LifeTable:
    """From the `lookback` days up to day 0. A thin cell leans on the one before it."""
    ended = np.roll(purchases.rank, -1) > 0
    end = np.where(ended, np.roll(purchases.day, -1), 0)
    recent = end > -lookback
    start, ended = purchases.day[recent], ended[recent]
    length, unseen = end[recent] - start, -lookback - start
    group = np.searchsorted(_FREQUENCIES, purchases.rank[recent] + 1, side="right")

    rate = np.empty((_CLASSES, len(_MIDPOINTS)))
    evidence = np.empty_like(rate)
    prior = np.full(_CLASSES, (ended.sum() + 1) / ((length - unseen.clip(0)).sum() + 300))
    for column, (low, high) in enumerate(pairwise(_SILENCES)):
        waited = (np.minimum(length, high) - np.maximum(unseen, low)).clip(0)
        exposure = np.bincount(group, waited, _CLASSES)
        orders = np.bincount(group, ended & (length <= high), _CLASSES)
        rate[:, column] = (orders + _PRIOR_ORDERS) / (exposure + _PRIOR_ORDERS / prior)
        evidence[:, column] = np.log1p(exposure * rate[:, column])
        prior = 0.7 * rate[:, column]
        longer = length > high
        length, unseen, ended, group = length[longer], unseen[longer], ended[longer], group[longer]
    return LifeTable(np.log(rate), evidence)


@dataclass(frozen=True)
class FollowThrough:
    """The orders that customers went on to place over those that their pace promised, in logs."""

    overall: float
    by_pace: Reals

    def at(self, pace: Reals) -> Reals:
        return np.interp(np.log(pace), _LOG_PACES, self.by_pace)


def follow_through(purchases: Purchases, days: int) -> FollowThrough:
    """Over the `days` up to day 0."""
    known = purchases.known_by(-days)
    pace = recent_pace(purchases, -days)[known]
    group = np.searchsorted(_LOG_PACES[1:] - 0.5, np.log(pace))
    placed = np.bincount(group, purchases.total(purchases.day > -days)[known], len(_LOG_PACES))
    promised = np.bincount(group, pace * days, len(_LOG_PACES))
    overall = (placed.sum() + _PRIOR_ORDERS) / (promised.sum() + _PRIOR_ORDERS)
    by_pace = (placed + 3 * _PRIOR_ORDERS) / (promised + 3 * _PRIOR_ORDERS / overall)
    return FollowThrough(float(np.log(overall)), np.log(by_pace))


def recent_pace(purchases: Purchases, today: int) -> Reals:
    """Order days per day, lately."""
    ago = today - purchases.day
    faded = np.exp(-ago.clip(0) / _PACE_DAYS)
    watched = _PACE_DAYS * (1 - faded[purchases.first_row])
    pace: Reals = (purchases.total(faded * (ago >= 0)) + 0.1) / (watched + 30)
    return pace


def _look_up(table: Reals, order_days: Integers, silence: Integers) -> Reals:
    group = np.searchsorted(_FREQUENCIES, order_days, side="right")
    column = _COLUMN_BY_SILENCE.take(silence, mode="clip")
    return np.interp(group * len(_MIDPOINTS) + column, np.arange(table.size), table.ravel())
