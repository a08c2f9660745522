"""The lift at which a campaign would just pay for itself."""

from collections.abc import Callable, Sequence

import numpy as np

from planner.planning.assignment.price_tiers import cash_by_size
from planner.planning.effect.value import OfferValue

_LOWEST, _HIGHEST = 1.0, 101.0
_STEPS = 18


def of_lists(lists: Sequence[OfferValue]) -> float | None:
    """The odds ratio at which contacting exactly these people earns nothing."""
    return least(lambda ratio: profit_at(lists, ratio) > 0)


def of_best_list(audiences: Sequence[OfferValue], budget: float | None) -> float | None:
    """The least odds ratio at which some offer would pay with some of these people."""

    def pays(audience: OfferValue, ratio: float) -> bool:
        offer = audience.offer
        worth = audience.at(ratio).worth
        best = np.sort(worth)[::-1][: offer.max_contacts]
        sizes = np.arange(1, len(best) + 1)
        cash = cash_by_size(offer, sizes)
        possible = (sizes >= offer.min_contacts) & (cash <= (np.inf if budget is None else budget))
        return bool((np.cumsum(best) > cash)[possible].any())

    return least(lambda ratio: any(pays(audience, ratio) for audience in audiences))


def profit_at(lists: Sequence[OfferValue], odds_ratio: float) -> float:
    return sum(each.profit(each.at(odds_ratio)) for each in lists)


def least(enough: Callable[[float], bool]) -> float | None:
    """The least odds ratio that is enough. None where not even a hundredfold rise would be."""
    low, high = _LOWEST, _HIGHEST
    if not enough(high):
        return None
    for _ in range(_STEPS):
        middle = (low * high) ** 0.5
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high
