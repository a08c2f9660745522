"""One made-up mailing with a known effect, in the frames that measuring takes."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import pandas as pd

from planner.common.arrays import Floats, Rows

MARGIN = 0.4
_USE = 0.5


class TrueResponse(Enum):
    NONE = auto()
    HARMFUL = auto()
    ODDS = auto()
    POINTS = auto()
    UNLIKELY = auto()
    BASKET = auto()


class TrueAftermath(Enum):
    NONE = auto()
    BORROWED = auto()
    """Every won order would have come in the next 60 days."""
    LASTING = auto()
    """Whoever is won over goes on to order once more a year."""


@dataclass(frozen=True)
class World:
    response: TrueResponse
    customers: int = 2_000
    unequal: bool = False
    """Chances of contact run from 0.95 down to 0.1 along the ranking, in place of `contacted`."""
    contacted: float = 0.9
    percent_off: float = 0.0
    recorded: bool = True
    """The orders show their discounts."""
    skew: float = 0.6
    """The deviation of the logarithm of one customer's orders."""
    huge_order: bool = False
    """Somebody, in either group, spends a thousand times the usual, whatever is sent."""
    wholesale: bool = False
    """Most order in any month, and a few of them spend more than all the rest."""
    aftermath: TrueAftermath = TrueAftermath.NONE
    days_after: int = 0


@dataclass(frozen=True)
class MadeUpMailing:
    contacts: pd.DataFrame
    orders: pd.DataFrame
    later: pd.DataFrame
    profit: float
    lasting: float
    """With `profit`, the expected extra profit of those contacted, before cash."""


def mail(world: World, random: np.random.Generator) -> MadeUpMailing:
    size = world.customers
    # The forecast is too low on the whole, and wrong about each customer.
    logit = np.sort(random.normal(0.5 if world.wholesale else -2.8, 1, size))[::-1]
    odds = np.exp(logit + random.normal(0.2, 0.5, size))
    usual = random.lognormal(4, 1.5 if world.wholesale else 0.4, size)
    value = usual * random.lognormal(0, 0.2, size)
    p_without = odds / (1 + odds)
    p_with = {
        TrueResponse.HARMFUL: 0.7 * p_without,
        TrueResponse.ODDS: 1.5 * odds / (1 + 1.5 * odds),
        TrueResponse.POINTS: np.minimum(p_without + 0.03, 1),
        TrueResponse.UNLIKELY: p_without + 0.08 * (p_without < 0.04),
    }.get(world.response, p_without)
    basket = 1.25 if world.response is TrueResponse.BASKET else 1.0

    probability = np.full(size, world.contacted)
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
            "expected_orders": np.logaddexp(0, logit),
            "order_value": usual,
            "margin": MARGIN,
            "gain": 0.0,
            "later": 0.0,
            "tier": pd.Categorical(["all"]).repeat(size),
            "responded": bought,
        }
    )
    orders = _orders(np.flatnonzero(bought), (price - discount)[bought]).assign(
        discount=discount[bought] * world.recorded, recorded=world.recorded
    )
    profit, won = float((gain * value)[sent].sum()), (p_with - p_without) * sent
    if not world.days_after:
        return MadeUpMailing(contacts, orders, orders[:0].assign(day=0), profit, profit)
    won_over = bought & (luck >= p_without)
    later, extra = _after(world, np.log1p(odds), won, won_over * 1.0, random)
    later["amount"] *= value[later["household"]]
    return MadeUpMailing(contacts, orders, later, profit, profit + MARGIN * float(extra @ value))


def _after(
    world: World, monthly: Floats, won: Floats, won_over: Floats, random: np.random.Generator
) -> tuple[pd.DataFrame, Floats]:
    """Orders after the window, in usual orders, and how many more each is expected to place."""
    soon, days = min(world.days_after, 60), world.days_after
    borrowed = won * soon / 60 * (world.aftermath is TrueAftermath.BORROWED)
    staying = days / 365 * (world.aftermath is TrueAftermath.LASTING)
    daily = monthly / 30 + won_over * staying / days
    counts = random.poisson([daily * soon - borrowed, daily * (days - soon)])
    who = np.repeat(np.tile(np.arange(len(won)), 2), counts.ravel())
    orders = _orders(who, random.lognormal(-(world.skew**2) / 2, world.skew, len(who)))
    return orders.assign(day=np.repeat([soon, days], counts.sum(axis=1))), won * staying - borrowed


def _orders(who: Rows, amount: Floats) -> pd.DataFrame:
    rest = {"discount": 0.0, "recorded": True, "redeemed": np.nan, "purchase": True}
    return pd.DataFrame({"household": who, "amount": amount, **rest})
