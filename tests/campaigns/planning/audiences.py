"""Made-up audiences, and the money worked out one customer at a time with none of the product's."""

import math
from datetime import date

import numpy as np
import pandas as pd

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.planning.candidates import Audience
from planner.planning.plan import make_plan
from planner.scoring.results import Outlook


def audience(p_buy, order_value, barred=None, level_error=0.15, value_spread=0.4, **columns):
    size = len(p_buy)
    usual = {
        "p_buy": p_buy,
        "p_early": p_buy,
        "expected_orders": -np.log1p(-np.minimum(p_buy, 0.999)),
        "order_value": order_value,
        "orders": 2,
        "days_since": 20,
        "rfm": p_buy,
        "segment": 1,
        "household": np.arange(size),
        **{f"destination:{channel}": np.arange(size) for channel in Channel},
    }
    outlook = Outlook(date(2026, 3, 1), 30, 0, 0, 0, 0, level_error, value_spread, None)
    return Audience(pd.DataFrame(usual | columns), barred or {}, outlook)


def crowd(size=300, early=1.0, **changes):
    random = np.random.default_rng(3)
    p_buy = random.beta(0.8, 3, size)
    return audience(p_buy, random.lognormal(4.2, 0.5, size), p_early=p_buy * early, **changes)


def card(cost=0.85, **changes):
    return Offer("card", Channel.MAIL, cost, **changes)


def plan(people, offer, margin=0.5, holdout=0, seed=1, **terms):
    offers = offer if isinstance(offer, list) else [offer]
    return make_plan(people, offers, Terms(margin, holdout=holdout, **terms), seed)


def discount(offer, value):
    return min(value, offer.amount_off or offer.percent_off * value)


def centre(offer, value):
    if offer.lift is not None:
        return 1 + offer.lift
    return 1.3 / (1 - min(discount(offer, value) / value, 0.4)) ** 2


def chance_with(p, q, ratio):
    odds = ratio * q / (1 - q)
    return 1 - (1 - p) * (1 - odds / (1 + odds)) / (1 - q)


def follows(person):
    """The prior's mean of each part of the aftermath, as the manual gives them."""
    pace = person.expected_orders * math.log1p(-person.p_early) / math.log1p(-person.p_buy)
    away = 1 / (1 + pace * 335 / 30)
    return -0.3685 * (1 - away) * (1 - math.exp(-pace)) / pace + 0.1335 * away - 0.052


def gain(person, offer, margin=0.5, ratio=None):
    p, q, value = person.p_buy, person.p_early, person.order_value
    won = chance_with(p, q, ratio or centre(offer, value)) - p
    redeemers = max(won, 0) + offer.use * min(p + won, p)
    lasting = won * value * margin * (1 + follows(person))
    return lasting - redeemers * discount(offer, value) - offer.cost


def gains(people, offer, **options):
    return pd.Series({row.Index: gain(row, offer, **options) for row in people.people.itertuples()})
