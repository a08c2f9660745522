"""The range of what a campaign may earn: the lift, the forecast's level and chance, simulated."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from planner.planning import lift
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.results import Spread
from planner.scoring.results import Outlook

_DRAWS = 4000
_BARS = 40


def simulate(contacts: Stakes, outlook: Outlook) -> Floats:
    """Equally likely extra profits. Each has one lift and one level error for everybody."""
    offer, size = contacts.offer, len(contacts.p_without)
    if not size:
        return np.zeros(_DRAWS)
    random = np.random.default_rng(0)
    bands = _bands(contacts)
    people, value, discount, centre = (
        bands[column].to_numpy(float) for column in ("people", "value", "discount", "centre")
    )

    level = random.lognormal(-(outlook.level_error**2) / 2, outlook.level_error, (_DRAWS, 1))
    p_without = 1 - (1 - bands["p_without"].to_numpy(float)) ** level
    p_early = 1 - (1 - bands["p_early"].to_numpy(float)) ** level
    p_with = lift.raised(p_without, p_early, _odds_ratios(centre))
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


def _odds_ratios(centre: Floats) -> Floats:
    """A row per draw, at evenly spaced quantiles of the prior."""
    working = round(_DRAWS * (1 - lift.NO_EFFECT))
    deviates = ndtri((np.arange(working) + 0.5) / working)[:, None]
    idle = np.ones((_DRAWS - working, len(centre)))
    return np.vstack([idle, lift.working_ratio(centre, deviates)])


def _bands(contacts: Stakes) -> pd.DataFrame:
    """Contacts with nearly the same chance and lift, pooled so that a draw costs the same
    whatever the length of the list."""
    frame = pd.DataFrame(
        {
            "p_without": contacts.p_without,
            "p_early": contacts.p_early,
            "centre": contacts.lift_centre,
            "value": contacts.order_value,
            "discount": contacts.discount,
        }
    )
    chance = np.clip(contacts.p_without, 1e-6, 1 - 1e-6)
    band = np.round(5 * np.log(chance / (1 - chance))) * 100 + np.round(
        10 * np.log(frame["centre"].to_numpy())
    )
    return frame.groupby(band).agg(
        people=("value", "size"),
        p_without=("p_without", "mean"),
        p_early=("p_early", "mean"),
        centre=("centre", "mean"),
        value=("value", "sum"),
        discount=("discount", "sum"),
    )


def _unevenness(contacts: Stakes, value_spread: float) -> float:
    """The squared coefficient of variation of an order that the campaign wins."""
    swayable = contacts.p_early * (1 - contacts.p_without) + 1e-12
    mean = np.average(contacts.order_value, weights=swayable)
    square = np.average(contacts.order_value**2, weights=swayable) * (1 + value_spread**2)
    return max(float(square / mean**2) - 1, 1e-6) if mean else 1.0
