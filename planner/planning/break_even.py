"""The lift at which a campaign would just pay for itself."""

from collections.abc import Callable

import numpy as np

from planner.planning.money import Stakes

_LOWEST, _HIGHEST = 1.0, 101.0
_STEPS = 18


def of_list(contacts: Stakes) -> float | None:
    """The odds ratio at which contacting exactly these people earns nothing."""
    return _least(lambda ratio: profit_at(contacts, ratio) > 0)


def of_best_list(audience: Stakes, most: int) -> float | None:
    """The least odds ratio at which some list of up to `most` of these people would pay."""

    def pays(ratio: float) -> bool:
        gain = audience.gain(audience.effect.at(ratio))
        return bool(np.sort(gain[gain > 0])[::-1][:most].sum() > audience.offer.setup)

    return _least(pays)


def profit_at(contacts: Stakes, odds_ratio: float) -> float:
    return float(contacts.gain(contacts.effect.at(odds_ratio)).sum()) - contacts.offer.setup


def _least(pays: Callable[[float], bool]) -> float | None:
    """None where not even a hundredfold rise in the odds would pay."""
    low, high = _LOWEST, _HIGHEST
    if not pays(high):
        return None
    for _ in range(_STEPS):
        middle = (low * high) ** 0.5
        low, high = (low, middle) if pays(middle) else (middle, high)
    return high
