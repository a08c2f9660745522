"""Simulated customers, with what the network may know of them and what they then did."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from planner.scoring.features import (
    ShopProfile,
    customer_habits,
    customer_inputs,
    period_seasons,
    shop_inputs,
    shop_profile,
)
from planner.scoring.network import EDGES, PERIODS
from planner.scoring.purchases import Integers, Purchases, Reals, read_ledger
from planner.scoring.seasonality import YEAR
from planner.simulation.variety import FOLLOW_UP, RandomShop, random_shop

_DATES_PER_SHOP = 3
_WINDOWS = ((0, 80), (70, 40), (YEAR, 40))
"""For each date: the longest lead of a window, and for how many customers."""


@dataclass(frozen=True)
class Examples:
    customers: Reals
    pace: Reals
    period: Integers
    """In which the window's first order came; `PERIODS` if none did."""
    repeats: NDArray[np.uint8]
    window: Integers
    """Each example's row in `shops` and `seasons`."""
    shops: Reals
    seasons: Reals


def simulate_examples(shops: int, rng: np.random.Generator) -> Examples:
    """From that many shops of every kind, and a tenth as many again that live on regulars."""
    seeds = enumerate(rng.spawn(shops + shops // 10))
    windows = (
        part for n, seed in seeds for part in _windows(random_shop(seed, staple=n >= shops), seed)
    )
    parts = [replace(part, window=part.window + row) for row, part in enumerate(windows)]
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return Examples(*(np.concatenate(column) for column in columns))


def sometimes_named(shop: RandomShop, rng: np.random.Generator) -> frozenset[int]:
    return shop.busy_months if rng.random() < 0.3 else frozenset()


def _windows(shop: RandomShop, rng: np.random.Generator) -> Iterator[Examples]:
    purchases = read_ledger(shop.ledger, shop.as_of + FOLLOW_UP)
    history = shop.as_of - purchases.day.min()
    for share in (0, *rng.uniform(0, 0.6, _DATES_PER_SHOP - 1)):
        today = shop.as_of - int(share * history)
        known = purchases.until(today)
        profile = shop_profile(known, today, sometimes_named(shop, rng))
        # Drawn blind to what they did later. Active customers are few, and are the ones mailed.
        activity = np.sqrt(known.total(np.exp((known.day - today) / 200)).clip(0.15, 4))
        candidates = np.flatnonzero(purchases.known_by(today))
        for longest, size in _WINDOWS:
            drawn = np.argsort(rng.exponential(size=len(known)) / activity)[:size]
            yield _examples(
                purchases.take(candidates[drawn]), profile, int(rng.integers(longest + 1))
            )


def _examples(chosen: Purchases, profile: ShopProfile, lead: int) -> Examples:
    today = profile.demand.today
    habits = customer_habits(chosen.until(today), profile)
    ahead = chosen.day - today - lead
    repeat = (ahead - chosen.gap > 0) & (ahead <= EDGES[-1])
    cell = chosen.owner[repeat] * PERIODS + np.searchsorted(EDGES[1:], ahead[repeat])
    repeats = np.bincount(cell, minlength=len(chosen) * PERIODS).reshape(-1, PERIODS)
    return Examples(
        customers=np.ascontiguousarray(customer_inputs(habits, today + lead + 1)),
        pace=habits.pace,
        period=np.searchsorted(EDGES[1:], chosen.wait_after(today + lead)),
        repeats=repeats.astype(np.uint8),
        window=np.zeros(len(chosen), np.int32),
        shops=shop_inputs(profile, lead)[None],
        seasons=period_seasons(profile, lead)[None],
    )
