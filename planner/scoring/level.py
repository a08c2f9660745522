"""How far the forecast number of buyers may be from the truth."""

import numpy as np

from planner.scoring.features import ShopProfile
from planner.scoring.hindcasts import Hindcast
from planner.scoring.periods import chance_within
from planner.scoring.purchases import Reals

_Z_80 = 1.2816
_PRIOR_WINDOWS = 3.0
"""How many of the shop's own windows the simulated shops' error is worth."""
_DOUBT = 1.1
"""The error is itself an estimate from a few windows: Student's 80% range over the normal's."""


def error_inputs(shop: ShopProfile, days: int, p_buy: Reals) -> Reals:
    """What the size of the error depends on; the training script fits the weights."""
    buyers = float(p_buy.sum())
    # Where most buyers are near-certain, a busier month cannot add many.
    room = float(np.sum(-(1 - p_buy) * np.log1p(-p_buy))) / buyers
    window = np.log(days / 30)
    return np.array(
        [1, window, window**2, np.log(room), np.log1p(min(buyers, 300)), *shop.unsteadiness]
    )


def level_error(simulated: float, hindcasts: list[Hindcast], days: int) -> float:
    """The error on simulated shops like this one, pooled with the shop's own misses."""
    squares, weights = _PRIOR_WINDOWS * simulated**2, _PRIOR_WINDOWS
    previous = 0
    for hindcast in hindcasts:
        if hindcast.days_ago < days:
            continue
        p_buy = chance_within(hindcast.curves.hazards, days)
        forecast, buyers = p_buy.sum() + 0.5, np.sum(hindcast.wait <= days) + 0.5
        by_chance = (p_buy @ (1 - p_buy) + 0.5) / forecast**2
        overlap = min((hindcast.days_ago - previous) / days, 1)
        # A window says little if chance swamps it, or if the shop was much younger then.
        maturity = min(hindcast.history / min(hindcast.history + hindcast.days_ago, 365), 1)
        weight = overlap * maturity**2 * (simulated**2 / (simulated**2 + by_chance)) ** 2
        squares += weight * (np.log(buyers / forecast) ** 2 - by_chance)
        weights += weight
        previous = hindcast.days_ago
    return _DOUBT * float(np.sqrt(max(squares / weights, simulated**2 / 4)))


def buyers_range(p_buy: Reals, error: float) -> tuple[float, float]:
    """The 80% range of the number of buyers: the level's error and chance together."""
    buyers, variance = float(p_buy.sum()), float(p_buy @ (1 - p_buy))
    down, up = buyers * -np.expm1(-_Z_80 * error), buyers * np.expm1(_Z_80 * error)
    by_chance = _Z_80 * np.sqrt(variance)
    low, high = buyers - np.hypot(down, by_chance), buyers + np.hypot(up, by_chance)
    return max(float(low), 0.0), min(float(high), float(len(p_buy)))
