"""Shops of every kind, drawn at random: all that the bundled order model has ever seen."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.scoring.purchases import Reals
from planner.simulation.shop import ShopTraits, simulate_ledger

_MOST_ORDERS = 60_000


@dataclass(frozen=True)
class RandomShop:
    ledger: pd.DataFrame
    as_of: int
    """The ledger goes on for a year after this day."""


def random_shop(rng: np.random.Generator) -> RandomShop:
    """One with at least one order by its as-of day."""
    while True:
        history = int(_between(rng, 10, 150) if rng.random() < 0.2 else _between(rng, 120, 1800))
        # Many exports start long after the shop did.
        unseen = int(_between(rng, 100, 1200)) if rng.random() < 0.4 else 0
        as_of = unseen + history
        ledger = simulate_ledger(_random_traits(rng, as_of), rng)
        ledger = ledger[ledger["day"] >= unseen]
        if len(ledger) and ledger["day"].iloc[0] <= as_of:
            return RandomShop(ledger, as_of)


def _random_traits(rng: np.random.Generator, as_of: int) -> ShopTraits:
    def sometimes(share: float, value: float) -> float:
        return value if rng.random() < share else 0

    length = as_of + 366
    season = _season(rng, length)
    events = _events(rng, length)
    usual_gap = _between(rng, 4, 900)
    lifetime = max(_between(rng, 80, 6000), usual_gap)
    rate_spread = rng.uniform(0.3, 1.6)
    orders_each = 1 + min(lifetime, length / 2) / usual_gap * np.exp(rate_spread**2 / 2)
    customers = _between(rng, 5, 300) if rng.random() < 0.1 else _between(rng, 300, 12_000)
    return ShopTraits(
        customers=int(min(customers, _MOST_ORDERS / orders_each + 150)),
        arrivals=_arrivals(rng, length, as_of) * (season * events) ** rng.uniform(0.5, 1.6),
        demand=season * events * _wander(rng, length, _between(rng, 0.03, 0.35)),
        usual_gap=usual_gap,
        rate_spread=rate_spread,
        regularity=_between(rng, 0.6, 2) if rng.random() < 0.7 else _between(rng, 1.5, 12),
        lifetime=lifetime,
        lifetime_spread=rng.uniform(0, 1.8),
        loyalty_link=rng.uniform(-0.4, 1),
        one_time_share=sometimes(0.7, rng.uniform(0, 0.8)),
        quit_after_order=sometimes(0.3, _between(rng, 0.01, 0.4)),
        honeymoon=sometimes(0.55, _between(rng, 0.2, 5)),
        honeymoon_days=_between(rng, 15, 200),
        drift=sometimes(0.75, rng.uniform(0.1, 1.1)),
        spell_days=_between(rng, 50, 500),
        follow_up_share=sometimes(0.55, _between(rng, 0.01, 0.25)),
        yearly_share=sometimes(0.2, _between(rng, 0.02, 0.4)),
        subscriber_share=sometimes(0.1, _between(rng, 0.03, 1)),
        subscription_days=int(rng.choice([7, 14, 28, 30, 30, 30, 60, 91])),
        value_spread=rng.uniform(0.1, 1),
        order_spread=rng.uniform(0.1, 0.9),
        value_link=rng.uniform(-0.2, 0.6),
    )


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    """Evenly on a log scale."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _arrivals(rng: np.random.Generator, length: int, as_of: int) -> Reals:
    day = np.arange(length)
    if rng.random() < 0.2:
        cohort: Reals = (day < _between(rng, 20, 200)) + rng.choice([0, 0.03])
        return cohort
    growth = np.exp(rng.normal(0.1, 0.5) * np.minimum(day, as_of) / 365)
    steady: Reals = growth * _wander(rng, length, _between(rng, 0.1, 0.9))
    return steady


def _season(rng: np.random.Generator, length: int) -> Reals:
    """A smooth wave and a few peaks or lulls, repeated each year, though never exactly."""
    day = np.arange(length)
    if rng.random() < 0.25:
        return np.ones(length)
    shape = np.zeros(length)
    for cycles in (1, 2):
        height = _between(rng, 0.03, 0.55) / cycles**2
        shape += height * np.cos(2 * np.pi * (cycles * day / 365 + rng.random()))
    for _ in range(rng.integers(4)):
        distance = (day - rng.integers(365) + 182) % 365 - 182
        width, height = _between(rng, 4, 35), _between(rng, 0.15, 1.3)
        peak = np.exp(-0.5 * (distance / width) ** 2)
        if rng.random() < 0.5:
            # A build-up to a holiday, then a slump.
            peak = np.where(distance <= 0, peak, -rng.uniform(0, 0.6) * peak)
        shape += height * peak * (1 if rng.random() < 0.8 else -1)
    season = np.exp(shape * _wander(rng, length, 0.2))
    return np.asarray(season / season.mean())


def _events(rng: np.random.Generator, length: int) -> Reals:
    """Promotions and closures that do not repeat, and good and bad weeks."""
    factor = np.repeat(rng.lognormal(0, _between(rng, 0.02, 0.25), length // 7 + 1), 7)[:length]
    for start in rng.integers(length, size=rng.poisson(length / 365 * _between(rng, 0.3, 6))):
        factor[start : start + int(_between(rng, 2, 25))] *= rng.lognormal(0.2, 0.45)
    return factor


def _wander(rng: np.random.Generator, length: int, yearly_spread: float) -> Reals:
    walk = np.cumsum(rng.normal(0, yearly_spread / np.sqrt(365), length))
    return np.asarray(np.exp(walk - walk.mean()))
