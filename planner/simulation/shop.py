"""Simulates the orders of a shop whose customers' habits are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.scoring.purchases import Integers, Reals


@dataclass(frozen=True)
class ShopTraits:
    """Times are in days. A spread is the standard deviation of a log."""

    customers: int
    arrivals: Reals
    """Per day, the relative number of first orders."""
    demand: Reals
    """Per day, the factor on everybody's rate of ordering."""
    usual_gap: float = 60
    rate_spread: float = 0.8
    gamma_rates: bool = False
    """Rates follow a gamma law, with many near zero, and not a log-normal one."""
    regularity: float = 1
    """The gamma shape of a customer's gaps: 1 is memoryless, 20 is nearly clockwork."""
    lifetime: float = 700
    lifetime_spread: float = 1
    lifetime_shape: float = 1
    """Weibull's: below 1, people leave early or stay for long."""
    loyalty_link: float = 0
    """How much longer frequent buyers stay, as an elasticity."""
    one_time_share: float = 0.2
    quit_after_order: float = 0
    honeymoon: float = 0
    """How much faster than later a new customer orders."""
    honeymoon_days: float = 60
    drift: float = 0
    """The spread of a customer's own rate from spell to spell."""
    spell_days: float = 200
    follow_up_share: float = 0
    """The share of orders followed by another within days."""
    yearly_share: float = 0
    """The share of customers who also come back around each anniversary."""
    subscriber_share: float = 0
    subscription_days: int = 30
    order_value: float = 60
    value_spread: float = 0.5
    order_spread: float = 0.5
    value_link: float = 0
    """The correlation of a customer's order value with their keenness."""


def simulate_ledger(traits: ShopTraits, rng: np.random.Generator) -> pd.DataFrame:
    """A ledger as `forecast_orders` takes it, from day 0, sorted by day."""
    size, end = traits.customers, len(traits.demand)
    arrival = rng.choice(end, size, p=traits.arrivals / traits.arrivals.sum()) + rng.random(size)
    keenness = rng.normal(size=size)
    pace = np.exp(traits.rate_spread * keenness)
    if traits.gamma_rates:
        # Wilson and Hilferty (1931): the cube root of a gamma variable is nearly normal.
        pace = np.maximum(1 + traits.rate_spread * keenness / 3, 0.01) ** 3
    rate = np.minimum(pace / traits.usual_gap, 1)
    stay = traits.lifetime_spread * rng.normal(size=size)
    stay += traits.loyalty_link * traits.rate_spread * keenness
    luck = rng.exponential(size=size) ** (1 / traits.lifetime_shape)
    leaves = np.minimum(arrival + traits.lifetime * np.exp(stay) * luck, end)
    one_time = rng.random(size) < traits.one_time_share ** np.exp(0.3 * keenness)
    leaves[one_time] = arrival[one_time]

    parts = [
        (np.arange(size), arrival),
        _repeat_orders(traits, rng, arrival, leaves, rate),
        _cycle(rng, arrival, leaves, traits.subscriber_share, traits.subscription_days, 0.7),
        _cycle(rng, arrival, arrival + rng.exponential(1200, size), traits.yearly_share, 365, 12),
    ]
    customer, time = (np.concatenate(column) for column in zip(*parts, strict=True))
    followed = rng.random(len(time)) < traits.follow_up_share
    customer = np.r_[customer, customer[followed]]
    time = np.r_[time, time[followed] + rng.lognormal(1.5, 1, followed.sum())]
    rows = np.argsort(time)[: np.sum(time < end)]

    taste = traits.value_link * keenness + np.sqrt(1 - traits.value_link**2) * rng.normal(size=size)
    noise = traits.value_spread * taste[customer[rows]]
    noise += traits.order_spread * rng.normal(size=len(rows))
    return pd.DataFrame(
        {
            "customer": customer[rows],
            "day": time[rows].astype(np.int64),
            "amount": (traits.order_value * np.exp(noise)).round(2),
            "discount": 0.0,
        }
    )


def _repeat_orders(
    traits: ShopTraits, rng: np.random.Generator, arrival: Reals, leaves: Reals, rate: Reals
) -> tuple[Integers, Reals]:
    """A gamma renewal process on a clock that runs faster in busy times, and in keen spells."""
    calendar = np.arange(len(traits.demand) + 1)
    clock = np.r_[0, np.cumsum(traits.demand)]
    spells = np.ceil((leaves - arrival) / traits.spell_days + 1).astype(np.int64) + 2
    who, nth = _numbered(spells)
    # The first two spells are short, to follow the honeymoon.
    opening = min(traits.honeymoon_days, traits.spell_days) / 2
    stretch = rng.uniform(1, 1.6, len(arrival))[who]

    def age(spell: Integers) -> Reals:
        days = np.minimum(spell, 2) * opening + (spell - 2).clip(0) * traits.spell_days
        return np.asarray(days * stretch)

    start, stop = (np.minimum(arrival[who] + age(n), leaves[who]) for n in (nth, nth + 1))
    mood = np.exp(traits.drift * rng.normal(size=len(who)) - traits.drift**2 / 2)
    mood = np.where(nth == 1, np.roll(mood, 1), mood)
    eagerness = 1 + traits.honeymoon / (1 + (start - arrival[who]) / opening)
    speed = np.minimum(rate[who] * mood * eagerness, 1.5)
    opens = np.interp(start, calendar, clock)
    expected = speed * (np.interp(stop, calendar, clock) - opens)
    reached = np.cumsum(expected) - expected
    total = np.bincount(who, expected)

    draws = np.where(total > 0, total + 3 * np.sqrt(total / traits.regularity) + 2, 0)
    customer, count = _numbered(draws.astype(np.int64))
    gaps = rng.gamma(traits.regularity, 1 / traits.regularity, len(customer))
    position = np.cumsum(gaps)
    position -= (position - gaps)[np.arange(len(count)) - count]
    patience = rng.geometric(
        (traits.quit_after_order * rng.exponential(size=len(total))).clip(1e-9, 1)
    )
    placed = (position < total[customer]) & (count + 1 < patience[customer])
    customer = customer[placed]
    position = position[placed] + reached[nth == 0][customer]
    spell = np.searchsorted(reached, position, side="right") - 1
    moment = opens[spell] + (position - reached[spell]) / speed[spell]
    return customer, np.maximum(np.interp(moment, clock, calendar), arrival[customer])


def _cycle(
    rng: np.random.Generator,
    arrival: Reals,
    leaves: Reals,
    share: float,
    period: int,
    jitter: float,
) -> tuple[Integers, Reals]:
    """Orders that a share of customers place every `period` days, skipping a few."""
    takes_part = rng.random(len(arrival)) < share
    customer, nth = _numbered(((leaves - arrival) // period * takes_part).astype(np.int64))
    time = arrival[customer] + (nth + 1) * period + jitter * rng.normal(size=len(nth))
    placed = rng.random(len(nth)) < 0.85
    return customer[placed], time[placed]


def _numbered(counts: Integers) -> tuple[Integers, Integers]:
    """For counts 2, 1: the owners 0, 0, 1 and their running numbers 0, 1, 0."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
