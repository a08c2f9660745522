"""Shops of every kind, drawn at random: all that the bundled order model has ever seen."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from planner.scoring.purchases import Reals
from planner.simulation.shop import ShopTraits, simulate_ledger

FOLLOW_UP = 730
_MOST_ORDERS = 60_000


@dataclass(frozen=True)
class RandomShop:
    ledger: pd.DataFrame
    as_of: int
    """The ledger goes on for `FOLLOW_UP` days after this one."""
    busy_months: frozenset[int]
    """As its owner would name them, who is sometimes wrong."""


def random_shop(rng: np.random.Generator, *, staple: bool = False) -> RandomShop:
    """One with at least one order by its as-of day. A `staple` one lives on loyal regulars."""
    while True:
        history = int(_between(rng, 10, 300) if rng.random() < 0.2 else _between(rng, 250, 1800))
        # Many exports start long after the shop did.
        unseen = int(_between(rng, 150, 1500)) if rng.random() < 0.45 else 0
        as_of = unseen + history
        season = _season(rng, as_of + FOLLOW_UP + 1)
        ledgers = [
            simulate_ledger(kind, rng) for kind in _kinds_of_customer(rng, as_of, season, staple)
        ]
        ledger = pd.concat(
            each.assign(customer=each["customer"] * len(ledgers) + kind)
            for kind, each in enumerate(ledgers)
        ).sort_values("day", kind="stable")
        ledger = ledger[ledger["day"] >= unseen]
        if len(ledger) and ledger["day"].iloc[0] <= as_of:
            return RandomShop(ledger, as_of, _busy_months(rng, season))


def _kinds_of_customer(
    rng: np.random.Generator, as_of: int, season: Reals, staple: bool
) -> list[ShopTraits]:
    """One, or two: regulars who come all year, and a larger crowd that follows the season more."""
    length = len(season)
    # Some shops are calm: little but the season moves their trade.
    unrest = 1 if rng.random() < 0.75 else rng.uniform(0, 0.3)
    trade = season * _events(rng, length) ** unrest
    level = _wander(rng, length, unrest * _between(rng, 0.03, 0.35))
    pull = rng.uniform(0.5, 1.6) if rng.random() < 0.8 else 0
    arrivals = _arrivals(rng, length, as_of, unrest, 0.6 if staple else 0.2) * trade**pull
    kinds = [
        _random_traits(rng, arrivals, trade * level, staple)
        for _ in range(1 + (rng.random() < 0.4))
    ]
    if len(kinds) == 1:
        return kinds
    regulars, crowd = sorted(kinds, key=lambda kind: kind.usual_gap)
    few = int(min(regulars.customers / 2, crowd.customers * _between(rng, 0.03, 0.5))) + 1
    mild, keen = trade ** rng.uniform(0.1, 0.9), trade ** rng.uniform(1, 1.4)
    return [
        replace(regulars, customers=few, demand=level * mild / mild.mean()),
        replace(crowd, customers=crowd.customers * 2 // 3, demand=level * keen / keen.mean()),
    ]


def _random_traits(
    rng: np.random.Generator, arrivals: Reals, demand: Reals, staple: bool
) -> ShopTraits:
    def sometimes(share: float, value: float) -> float:
        return value if rng.random() < share else 0

    # Some shops have customers with no habits but a rate and a lifetime.
    quirks = 1 if rng.random() < 0.8 else 0.15
    gamma_rates = rng.random() < 0.4
    usual_gap = _between(rng, 3, 40) if staple else _between(rng, 4, 900)
    lifetime = max(_between(rng, 80, 6000), usual_gap) * (20 if staple else 1)
    rate_spread = rng.uniform(0.3, 1.6) * (1.3 if gamma_rates else 1)
    mean_pace = 1 + rate_spread**2 / 3 if gamma_rates else np.exp(rate_spread**2 / 2)
    orders_each = 1 + min(lifetime, len(demand) / 2) / usual_gap * mean_pace
    customers = _between(rng, 5, 300) if rng.random() < 0.07 else _between(rng, 500, 25_000)
    return ShopTraits(
        customers=int(min(customers, _MOST_ORDERS / orders_each + 150)),
        arrivals=arrivals,
        demand=demand,
        usual_gap=usual_gap,
        rate_spread=rate_spread,
        gamma_rates=gamma_rates,
        regularity=(_between(rng, 0.6, 2) if rng.random() < 0.7 else _between(rng, 1.5, 12))
        ** quirks,
        lifetime=lifetime,
        lifetime_spread=quirks * rng.uniform(0, 1.8),
        lifetime_shape=_between(rng, 0.5, 1.8),
        loyalty_link=quirks * rng.uniform(-0.4, 1),
        one_time_share=sometimes(0.3 if staple else 0.7, rng.uniform(0, 0.8)),
        quit_after_order=sometimes(quirks * 0.3 * (not staple), _between(rng, 0.01, 0.4)),
        honeymoon=sometimes(quirks * 0.55, _between(rng, 0.2, 5)),
        honeymoon_days=_between(rng, 15, 200),
        drift=sometimes(quirks * 0.75, rng.uniform(0.1, 1.1)),
        spell_days=_between(rng, 50, 500),
        follow_up_share=sometimes(quirks * 0.55, _between(rng, 0.01, 0.25)),
        yearly_share=sometimes(quirks * 0.3, _between(rng, 0.02, 0.5)),
        subscriber_share=sometimes(quirks * 0.17, _between(rng, 0.005, 1)),
        subscription_days=int(rng.choice([7, 14, 28, 30, 30, 30, 60, 91])),
        value_spread=rng.uniform(0.1, 1),
        order_spread=rng.uniform(0.1, 0.9),
        value_link=rng.uniform(-0.2, 0.6),
    )


def _between(rng: np.random.Generator, low: float, high: float) -> float:
    """Evenly on a log scale."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _arrivals(
    rng: np.random.Generator, length: int, as_of: int, unrest: float, all_at_once: float
) -> Reals:
    day = np.arange(length)
    if rng.random() < all_at_once:
        cohort: Reals = (day < _between(rng, 20, 200)) + rng.choice([0, 0.03])
        return cohort
    growth = np.exp(
        unrest * rng.normal(0.05, _between(rng, 0.1, 0.8)) * np.minimum(day, as_of) / 365
    )
    steady: Reals = growth * _wander(rng, length, unrest * _between(rng, 0.05, 0.9))
    return steady


def _season(rng: np.random.Generator, length: int) -> Reals:
    """A wave, peaks, lulls, a yearly closure and appeals, repeated each year, seldom exactly."""
    if rng.random() < 0.2:
        return np.ones(length)
    day, years = np.arange(length), length // 365 + 3

    def since(day_of_year: float, slip: float) -> Reals:
        """Days from a yearly date, which slips by a few days from one year to the next."""
        year, days = np.divmod(day - int(day_of_year) + 182, 365)
        moved: Reals = days - 182 + rng.normal(0, slip, years).cumsum()[year + 1]
        return moved

    shape = np.zeros(length)
    for cycles in (1, 2):
        height = _between(rng, 0.02, 0.55) / cycles**2
        shape += height * np.cos(2 * np.pi * (cycles * day / 365 + rng.random()))
    for _ in range(rng.choice(4, p=[0.2, 0.45, 0.2, 0.15])):
        christmas = rng.random() < 0.3
        distance = since(rng.uniform(330 if christmas else 0, 358), _between(rng, 0.1, 5))
        width, height = _between(rng, 5, 55), _between(rng, 0.2, 1.7)
        peak = np.exp(-0.5 * (distance / width) ** 2)
        if rng.random() < (0.7 if christmas else 0.2):
            # A build-up to a holiday, then a slump.
            peak = np.where(distance <= 0, peak, -rng.uniform(0, 0.6) * peak)
        shape += height * peak * (1 if christmas or rng.random() < 0.8 else -0.7)
    if rng.random() < 0.25:
        shut = since(362 if rng.random() < 0.7 else int(rng.integers(365)), 0.5)
        shape -= _between(rng, 0.5, 4) * (np.abs(shut) < rng.uniform(3, 12))
    season = np.exp(shape * _wander(rng, length, _between(rng, 0.02, 0.3)))
    if rng.random() < 0.15:
        # Appeals or catalogues, at about the same dates each year, bring much of the trade.
        slip, fading = _between(rng, 1, 10), rng.uniform(6, 20)
        pull, change = _between(rng, 0.7, 8), rng.uniform(0.05, 0.8)
        appeals = np.ones(length)
        for date in rng.integers(365, size=rng.integers(2, 11)):
            wait, size = since(date, slip), pull * rng.lognormal(0, 0.5)
            appeals += (
                size * _wander(rng, length, change) * (wait > 0) * np.exp(-abs(wait) / fading)
            )
        season *= appeals
    return np.asarray(season / season.mean())


def _busy_months(rng: np.random.Generator, season: Reals) -> frozenset[int]:
    month = np.arange(len(season)).astype("datetime64[D]").astype("datetime64[M]").astype(int) % 12
    felt = np.bincount(month, season) / np.bincount(month) * rng.lognormal(0, 0.1, 12)
    if rng.random() < 0.1:
        rng.shuffle(felt)
    usual = np.median(felt)
    busy = np.flatnonzero(felt > max(1.2 * usual, np.sqrt(usual * felt.max())))
    return frozenset((busy + 1).tolist())


def _events(rng: np.random.Generator, length: int) -> Reals:
    """Promotions and closures that do not repeat, and good and bad weeks."""
    factor = np.repeat(rng.lognormal(0, _between(rng, 0.02, 0.25), length // 7 + 1), 7)[:length]
    for start in rng.integers(length, size=rng.poisson(length / 365 * _between(rng, 0.3, 6))):
        factor[start : start + int(_between(rng, 2, 25))] *= rng.lognormal(0.2, 0.45)
    return factor


def _wander(rng: np.random.Generator, length: int, yearly_spread: float) -> Reals:
    walk = np.cumsum(rng.normal(0, yearly_spread / np.sqrt(365), length))
    return np.asarray(np.exp(walk - walk.mean()))
