"""Made-up finished tests whose true effect is known."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from planner.domain.terms import Terms
from planner.planning.effect.beliefs import Lessons
from planner.planning.effect.trials import Sending, Trial, stretches_until
from tests.campaigns.planning.audiences import audience, card


def shop(size=20_000, **columns):
    random = np.random.default_rng(5)
    days = random.integers(0, 600, size)
    p_buy = np.minimum(0.25 * np.exp(-days / 200) * random.lognormal(0, 0.6, size), 0.9)
    return audience(p_buy, random.lognormal(4.6, 0.4, size), days_since=days, **columns)


def odds(p, ratio):
    return p * ratio / (1 + p * (ratio - 1))


def contacts(people, ratio, sent=0.5, level=1.0, pace=1.0, offer=None, seed=0):
    """`level` is how wrong the forecast is, and `pace` what the contact does to repeat orders."""
    random = np.random.default_rng(seed)
    table, size = people.people.reset_index(drop=True), len(people.people)
    held = random.random(size) >= sent
    p_without = 1 - (1 - table["p_buy"]) ** level
    early = 1 - (1 - table["p_early"]) ** level
    p_with = 1 - (1 - p_without) * (1 - odds(early, ratio)) / (1 - early)
    bought = random.random(size) < np.where(held, p_without, p_with)
    repeats = table["expected_orders"] * np.where(held, 1, pace) - table["p_buy"]
    orders = bought + random.poisson(repeats)
    spend = table["order_value"] * random.lognormal(-0.08, 0.4, size)
    return pd.DataFrame(asdict(valued(people, offer=offer).customers)).assign(
        offer=0,
        held_out=held,
        probability=sent,
        orders=orders,
        sales=orders * spend,
        rewards=np.nan,
    )


def learned(*tables, offers=None, age=0, model="", **options):
    """Offers are told apart by name. A table with the column `soon` has 90 later days."""
    offers = offers or [card()]
    names = [offer.name for offer in offers]
    sent = [(Sending.of(key, offer, model), offer) for key, offer in enumerate(offers)]
    trials = [
        Trial.of(sent, table, age, stretches_until(90 * ("soon" in table)), **options)
        for table in tables
    ]
    return Lessons(trials, lambda asked: names.index(asked.name) if asked.name in names else None)


def valued(people, lessons=None, offer=None, model=""):
    known = replace(people, lessons=lessons or Lessons())
    return known.value(offer or card(), Terms(0.5, model=model))


def mean_lift(lessons, people, among=..., offer=None):
    value = valued(people, lessons, offer)
    customers, won = value.customers, value.expected.won
    return 1 + won[among].sum() / (customers.p_early * (1 - customers.p_without - won))[among].sum()
