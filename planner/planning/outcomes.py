"""The range of what a campaign may earn: the lift, the forecast's level and chance, simulated."""

import numpy as np
import pandas as pd

from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.results import Spread
from planner.scoring.results import Outlook

_DRAWS = 4000
_BARS = 40


def simulate(contacts: Stakes, outlook: Outlook) -> Floats:
    """Equally likely extra profits. Each has one lift and one level error for everybody."""
    offer, size = contacts.offer, len(contacts)
    if not size:
        return np.zeros(_DRAWS)
    random = np.random.default_rng(0)
    # Like customers are pooled, so that a draw costs the same whatever the length of the list.
    band = pd.factorize(contacts.effect.likeness())[0]
    people, value, discount = (
        np.bincount(band, weights).astype(np.float64)
        for weights in (None, contacts.order_value, contacts.discount)
    )
    level = random.lognormal(-(outlook.level_error**2) / 2, outlook.level_error, (_DRAWS, 1))
    p_without, p_with = contacts.effect.pooled(band).draws(level, random)
    unevenness = _unevenness(contacts, outlook.value_spread)

    def realised(chance: Floats, worth: Floats) -> Floats:
        """The total of orders that happen with `chance` each, a band's being worth `worth`."""
        expected = chance @ people
        orders = random.binomial(size, np.clip(expected / size, 0, 1))
        mean_worth = chance @ worth / np.maximum(expected, 1e-12)
        return np.asarray(mean_worth * random.gamma(orders / unevenness, unevenness))

    won = p_with - p_without
    return (
        realised(np.maximum(won, 0), value * contacts.margin - discount)
        - realised(np.maximum(-won, 0), value * contacts.margin)
        - realised(offer.use * np.minimum(p_with, p_without), discount)
        - (size * offer.cost + offer.setup)
    )


def spread(profits: Floats) -> Spread:
    """A histogram of the middle 99%."""
    low, high = np.quantile(profits, (0.005, 0.995))
    if low == high:
        return Spread((), ())
    counts, edges = np.histogram(profits, _BARS, (low, high))
    return Spread(tuple(edges.tolist()), tuple((counts / len(profits)).tolist()))


def _unevenness(contacts: Stakes, value_spread: float) -> float:
    """The squared coefficient of variation of an order that the campaign wins."""
    p_without, p_with = contacts.effect.at(1.3)
    swayable = p_with - p_without + 1e-12
    mean = np.average(contacts.order_value, weights=swayable)
    square = np.average(contacts.order_value**2, weights=swayable) * (1 + value_spread**2)
    return max(float(square / mean**2) - 1, 1e-6) if mean else 1.0
