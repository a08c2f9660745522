"""What a contact is assumed to do: a wide prior on an odds ratio.

The prior puts `NO_EFFECT` on exactly 1 and spreads the rest log-normally, so that its mean is the
stated centre. Around 1.3, about one campaign in four does nothing or harm, and one in 25 doubles
the odds. docs/reference/money.md gives the tests that this is drawn from.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtri

from planner.common.arrays import Floats
from planner.domain.offer import Offer

EFFECT_DAYS = 30
NO_EFFECT = 0.15
SPREAD = 0.25

_REMINDER = 1.3
_ELASTICITY = -2.0
_DEEPEST_SHARE = 0.4
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(7)


def centre(offer: Offer, discount_share: Floats) -> Floats:
    """The prior's mean odds ratio for customers whose discount is that share of their order."""
    if offer.lift is not None:
        return np.full_like(discount_share, 1 + offer.lift)
    price: Floats = 1 - np.minimum(discount_share, _DEEPEST_SHARE)
    return _REMINDER * price**_ELASTICITY


def working_ratio(mean: Floats, deviate: Floats | float) -> Floats:
    """The odds ratio of a contact that has an effect, at a standard normal `deviate`."""
    working_mean = (mean - NO_EFFECT) / (1 - NO_EFFECT)
    return working_mean * np.exp(SPREAD * deviate - SPREAD**2 / 2)


def raised(p_without: Floats, p_early: Floats, odds_ratio: Floats | float) -> Floats:
    """The chance of ordering once the odds of the first `EFFECT_DAYS` (`p_early`) are raised.

    This is 1 − (1 − p)(1 − q′)/(1 − q), with q′ the chance whose odds are `odds_ratio` times q's.
    """
    return 1 - (1 - p_without) / (1 + p_early * (odds_ratio - 1))


def lowered(p_with: Floats, odds_ratio: Floats | float) -> Floats:
    """The chance that a lift would have raised to `p_with`."""
    return p_with / (p_with + (1 - p_with) * odds_ratio)


def averaged(chance_at: Callable[[Floats | float], Floats], mean: Floats) -> Floats:
    """A chance that depends on the odds ratio, averaged over the prior."""
    chance = NO_EFFECT * chance_at(1.0)
    for node, weight in zip(_NODES, _WEIGHTS / _WEIGHTS.sum(), strict=True):
        chance += (1 - NO_EFFECT) * weight * chance_at(working_ratio(mean, node))
    return chance


def quantiles(mean: Floats, count: int) -> Floats:
    """A row of odds ratios at each of so many evenly spaced quantiles of the prior."""
    working = round(count * (1 - NO_EFFECT))
    deviates = ndtri((np.arange(working) + 0.5) / working)[:, None]
    return np.vstack([np.ones((count - working, len(mean))), working_ratio(mean, deviates)])
