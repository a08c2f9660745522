"""One made-up mailing with a known effect, in the frames that measuring takes."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

MARGIN = 0.4
_USE = 0.5


class TrueResponse(Enum):
    NONE = auto()
    HARMFUL = auto()
    ODDS = auto()
    POINTS = auto()
    UNLIKELY = auto()
    BASKET = auto()


@dataclass(frozen=True)
class World:
    response: TrueResponse
    customers: int = 2_000
    unequal: bool = False
    """Chances of contact run from 0.95 down to 0.1 along the ranking; otherwise all are 0.9."""
    percent_off: float = 0.0
    recorded: bool = True
    """The orders show their discounts."""
    skew: float = 0.6
    """The deviation of the logarithm of one customer's orders."""
    huge_order: bool = False
    """Somebody, in either group, spends a thousand times the usual, whatever is sent."""


def mail(world: World, random: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame, float]:
    """The contacts, their orders, and the expected extra profit of those contacted, before cash."""
    size = world.customers
    # The forecast is too low on the whole, and wrong about each customer.
    logit = np.sort(random.normal(-2.8, 1, size))[::-1]
    odds = np.exp(logit + random.normal(0.2, 0.5, size))
    usual = random.lognormal(4, 0.4, size)
    value = usual * random.lognormal(0, 0.2, size)
    p_without = odds / (1 + odds)
    p_with = {
        TrueResponse.HARMFUL: 0.7 * p_without,
        TrueResponse.ODDS: 1.5 * odds / (1 + 1.5 * odds),
        TrueResponse.POINTS: np.minimum(p_without + 0.03, 1),
        TrueResponse.UNLIKELY: p_without + 0.08 * (p_without < 0.04),
    }.get(world.response, p_without)
    basket = 1.25 if world.response is TrueResponse.BASKET else 1.0

    probability = np.full(size, 0.9)
    if world.unequal:
        probability = np.interp(np.arange(size) / size, [0.3, 0.8], [0.95, 0.1])
    sent = np.diff(np.floor(np.cumsum([random.random(), *probability.tolist()]))) > 0

    luck = random.random(size)
    bought = luck < np.where(sent, p_with, p_without)
    redeemed = sent & ((luck >= p_without) | (random.random(size) < _USE))
    price = value * np.where(sent, basket, 1)
    price *= random.lognormal(-(world.skew**2) / 2, world.skew, size)
    discount = price * world.percent_off * redeemed
    if world.huge_order:
        who = random.integers(size)
        bought[who], price[who] = True, 1000 * usual.mean()

    redeemers = np.maximum(p_with - p_without, 0) + _USE * np.minimum(p_with, p_without)
    gain = MARGIN * (p_with * basket - p_without) - redeemers * basket * world.percent_off
    contacts = pd.DataFrame(
        {
            "household": np.arange(size),
            "offer": 0,
            "held_out": ~sent,
            "probability": probability,
            "p_without": 1 / (1 + np.exp(-logit)),
            "order_value": usual,
            "gain": 0.0,
            "tier": pd.Categorical(["all"]).repeat(size),
            "responded": bought,
        }
    )
    orders = pd.DataFrame(
        {
            "household": np.flatnonzero(bought),
            "amount": (price - discount)[bought],
            "discount": discount[bought] * world.recorded,
            "recorded": world.recorded,
            "redeemed": np.nan,
            "purchase": True,
        }
    )
    return contacts, orders, float((gain * value)[sent].sum())
