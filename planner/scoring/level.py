"""How far the forecast number of buyers may be from the truth."""

import numpy as np

from planner.scoring.features import ShopProfile, period_seasons
from planner.scoring.purchases import Reals

Z_80 = 1.2816


def error_inputs(shop: ShopProfile, lead: int, days: int, p_buy: Reals) -> Reals:
    """What the size of the error depends on."""
    buyers = float(p_buy.sum())
    # Where most buyers are near-certain, a busier month cannot add many.
    room = float(np.sum(-(1 - p_buy) * np.log1p(-p_buy))) / buyers
    window, wait = np.log(days / 30), np.log1p(lead / 30)
    doubt = np.log(shop.demand.error(lead, days))
    reach = np.log((lead + days) / (shop.history + 7))
    crowd = np.log1p(min(buyers, 300))
    swing, _, dissent = np.abs(period_seasons(shop, lead, np.array([0, days]))[0])
    own = [1, doubt, np.log(room), window, wait, reach, crowd, min(swing, 1.5), dissent]
    return np.array([*own, *shop.unsteadiness])


def level_variance(weights: Reals, inputs: Reals) -> Reals:
    """Doubt about the demand and about the customers, each a regression on `error_inputs`."""
    variance: Reals = np.exp(2 * inputs @ weights.reshape(-1, 2)).sum(axis=-1)
    return variance


def buyers_range(p_buy: Reals, error: float) -> tuple[float, float]:
    """The 80% range of the number of buyers: the level's error and chance together."""
    buyers, variance = float(p_buy.sum()), float(p_buy @ (1 - p_buy))
    down, up = buyers * -np.expm1(-Z_80 * error), buyers * np.expm1(Z_80 * error)
    by_chance = Z_80 * np.sqrt(variance)
    low, high = buyers - np.hypot(down, by_chance), buyers + np.hypot(up, by_chance)
    return max(float(low), 0.0), min(float(high), float(len(p_buy)))
