"""Made-up finished tests whose true effect is known."""

import numpy as np
import pandas as pd

from planner.planning.effect.learned import Learned
from planner.planning.effect.money import OfferValue
from planner.planning.effect.pooling.trials import Trial
from tests.campaigns.planning.audiences import audience, card


def shop(size=20_000, **columns):
    random = np.random.default_rng(5)
    days = random.integers(0, 600, size)
    p_buy = np.minimum(0.25 * np.exp(-days / 200) * random.lognormal(0, 0.6, size), 0.9)
    return audience(p_buy, random.lognormal(4.6, 0.4, size), days_since=days, **columns)


def odds(p, ratio):
    return p * ratio / (1 + p * (ratio - 1))


def contacts(people, ratio, sent=0.5, level=1.0, centre=1.3, basket=1.0, seed=0):
    """`level` is how wrong the forecast is, and `basket` what the contact does to an order."""
    random = np.random.default_rng(seed)
    table, size = people.people, len(people.people)
    held = random.random(size) >= sent
    p_without = 1 - (1 - table["p_buy"]) ** level
    early = 1 - (1 - table["p_early"]) ** level
    p_with = 1 - (1 - p_without) * (1 - odds(early, ratio)) / (1 - early)
    bought = random.random(size) < np.where(held, p_without, p_with)
    spend = table["order_value"] * random.lognormal(-0.08, 0.4, size) * np.where(held, 1, basket)
    return pd.DataFrame(
        {
            "held_out": held,
            "probability": sent,
            "p_without": table["p_buy"],
            "p_early": table["p_early"],
            "centre": centre,
            "days_since": table["days_since"],
            "order_value": table["order_value"],
            "bought": bought,
            "sales": bought * spend,
        }
    )


def learned(*tables, offer=None, age=0):
    """The tests were of one offer, and only an offer called "card" is that one."""
    trials = [Trial.of(n, 1, offer or card(), table, age) for n, table in enumerate(tables)]
    return Learned(trials, lambda asked: 1 if asked.name == "card" else None)


def effect(basis, people, offer=None):
    return OfferValue.of(offer or card(), 0.5, people.people, basis).effect


def mean_lift(basis, people, among=..., offer=None):
    ratios, weights = effect(basis, people, offer).odds_ratio, people.people["p_buy"].to_numpy()
    return np.average(ratios[among], weights=weights[among])
