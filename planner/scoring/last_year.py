"""The shopkeeper's forecast: the same days last year, times the yearly trend.

It makes other mistakes than the network, so the two are averaged by their precision. It counts most
where trade comes in bursts that the weekly model takes for chance, as with a charity's appeals.
"""

from dataclasses import dataclass

import numpy as np

from planner.scoring.network import EDGES
from planner.scoring.purchases import Purchases, Reals
from planner.scoring.seasonality import YEAR

_LEAST_ERROR = 0.03


@dataclass(frozen=True)
class LastYear:
    reached: Reals
    """The running total, from 0, of the order days of today's customers over the coming year."""
    error: float
    """Of the log of a month's figure: how unevenly the months grew, and the trend's doubt."""

    def corrections(self, lead: int, forecast: Reals, its_error: float) -> Reals:
        """A factor for each period, given the order days that the network expects in it."""
        ratio = (np.diff(self.reached.take(lead + EDGES, mode="clip")) + 3) / (forecast + 3)
        weight = its_error**2 / (its_error**2 + self.error**2) * (lead + EDGES[1:] <= YEAR)
        factors: Reals = 1 + weight * (ratio.clip(0.3, 3) - 1)
        return factors


def last_year(purchases: Purchases, today: int) -> LastYear:
    """Needs two years of orders."""
    ago = today - purchases.day
    repeats = ago[(purchases.rank > 0) & (ago < 2 * YEAR)]
    latest, earlier = np.bincount(repeats * 12 // YEAR, minlength=24).reshape(2, 12) + 2
    trend = latest.sum() / earlier.sum()
    known_then = purchases.known_by(today - YEAR)[purchases.owner]
    daily = np.bincount(ago[known_then & (ago < YEAR)], minlength=YEAR)[::-1]
    error = np.hypot(np.log(latest / earlier).std(), np.log(trend) / 2)
    return LastYear(np.r_[0, trend * np.cumsum(daily)], max(float(error), _LEAST_ERROR))
