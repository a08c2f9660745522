"""The shop's trade over time: its trend, and what earlier years say of the coming periods."""

from dataclasses import dataclass

import numpy as np

from planner.scoring.periods import EDGES
from planner.scoring.purchases import Integers, Purchases, Reals

YEAR = 365
_RECENT = np.array([0, 7, 14, 30, 60, 90, 180, 270, 365])
_YEARS_KEPT = 4
_OLDEST = 10 * YEAR
"""Older orders count as this old: one mistyped year would make the convolution crawl."""
_PRIOR_ORDERS = 10.0


@dataclass(frozen=True)
class _Series:
    """Running totals backwards from today, of orders and of the base that they came from."""

    orders: Reals
    base: Reals

    def excess(self, near: Integers, far: Integers, usual: tuple[int, int]) -> Reals:
        """The log of the rate between `near` and `far` days ago over that in `usual`, shrunk."""
        start, end = usual
        rate = (self.orders[end] - self.orders[start] + 1) / (self.base[end] - self.base[start] + 1)
        expected = rate * (self.base[far] - self.base[near])
        seen = self.orders[far] - self.orders[near]
        ratio: Reals = np.log((seen + _PRIOR_ORDERS) / (expected + _PRIOR_ORDERS))
        return ratio.clip(-2, 2)


@dataclass(frozen=True)
class Trade:
    trend: Reals
    swings: Reals
    seasons: Reals
    """A row per coming period, a column per kind of evidence; 0 where there is none."""


def trade(purchases: Purchases, today: int, ahead: int = 0) -> Trade:
    """`ahead` is how many days after `today` the periods start."""
    ago = np.minimum(today - purchases.day, _OLDEST)
    length = _YEARS_KEPT * YEAR
    everyone = np.bincount(ago, minlength=length).astype(float)
    repeats = np.bincount(ago, purchases.rank > 0, len(everyone))
    is_open = (np.arange(len(everyone)) <= ago.max()).astype(float)
    # Earlier orders, fading, stand for the customers who could have come back on each day.
    fading = np.r_[0, 1 / (1 + np.arange(len(everyone) - 1) / 120)]
    following = np.convolve(everyone[::-1], fading)[: len(everyone)][::-1]

    loyalty = _running(repeats, following)
    regulars = _running(repeats, is_open)
    newcomers = _running(everyone - repeats, is_open)
    volume = _running(everyone, is_open)
    near, far = _RECENT[:-1], _RECENT[1:]
    trend = [
        *(series.excess(near, far, (0, YEAR)) for series in (loyalty, regulars, newcomers)),
        *(s.excess(near[:5] + YEAR, far[:5] + YEAR, (0, 2 * YEAR)) for s in (loyalty, volume)),
    ]
    swings = [_repetition(series, int(ago.max())) for series in (loyalty, volume)]

    # The coming periods, a year earlier; cut short where a stale export has not seen them.
    far = (YEAR - ahead % YEAR - EDGES[:-1] - 1) % YEAR + 1
    near = (far - np.diff(EDGES)).clip(0)
    has_year = ago.max() >= far
    has_lead = ago.max() >= YEAR + 30
    seasons = [
        has_year * loyalty.excess(near, far, (0, YEAR)),
        has_year * volume.excess(near, far, (0, YEAR)),
        has_year * regulars.excess(near, far, (0, YEAR)),
        has_lead * loyalty.excess(near, far, (YEAR, YEAR + 90)),
        has_lead * volume.excess(near, far, (YEAR, YEAR + 30)),
        *(
            (ago.max() >= far + YEAR) * s.excess(near + YEAR, far + YEAR, (YEAR, 2 * YEAR))
            for s in (loyalty, volume)
        ),
        (ago.max() >= far + 2 * YEAR)
        * loyalty.excess(near + 2 * YEAR, far + 2 * YEAR, (2 * YEAR, 3 * YEAR)),
    ]
    return Trade(np.concatenate(trend), np.concatenate(swings), np.column_stack(seasons))


def _running(orders: Reals | Integers, base: Reals) -> _Series:
    return _Series(np.r_[0, np.cumsum(orders)], np.r_[0, np.cumsum(base)])


def _repetition(series: _Series, history: int) -> Reals:
    """How much trade swings from month to month, and how far the swings repeat a year later."""
    near = np.arange(0, 2 * YEAR, YEAR / 12).astype(np.int64)
    months = series.excess(near, near + 30, (0, 2 * YEAR))
    swings = np.diff(months) * (near[1:] + 30 <= history)
    seen = max(int((near[1:] + 30 <= history).sum()), 1)
    earlier = swings[12:]
    later = swings[:11] * (earlier != 0)
    agreement = 2 * (later @ earlier) / (later @ later + earlier @ earlier + 0.02)
    return np.array([np.sqrt(swings @ swings / seen), agreement])
