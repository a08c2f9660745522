"""Simulated customers, with what the network may know of them and what they then did."""

from dataclasses import dataclass

import numpy as np

from planner.scoring.features import customer_features, recent_pace, shop_profile
from planner.scoring.network import with_traits
from planner.scoring.periods import EDGES, PERIODS
from planner.scoring.purchases import Integers, Purchases, Reals, read_ledger
from planner.simulation.variety import random_shop

_CUSTOMERS_PER_DATE = 70
_DATES_PER_SHOP = 3


@dataclass(frozen=True)
class Examples:
    inputs: Reals
    pace: Reals
    period: Integers
    """In which the next order came; `PERIODS` if none did."""
    repeats: Reals
    occasion: Integers
    """Each example's shop and date, as a position in `seasons`."""
    seasons: Reals


def simulate_examples(shops: int, rng: np.random.Generator) -> Examples:
    parts: list[Examples] = []
    for _ in range(shops):
        shop = random_shop(rng)
        purchases = read_ledger(shop.ledger, shop.as_of + 365)
        history = shop.as_of - purchases.day.min()
        for share in (0, *rng.uniform(0, 0.6, _DATES_PER_SHOP - 1)):
            parts.append(_examples(purchases, shop.as_of - int(share * history), len(parts), rng))
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return Examples(*(np.concatenate(column) for column in columns))


def _examples(
    purchases: Purchases, today: int, occasion: int, rng: np.random.Generator
) -> Examples:
    profile = shop_profile(purchases.until(today), today)
    # Drawn afresh for each date, and blind to what the customers did later.
    candidates = np.flatnonzero(purchases.known_by(today))
    chosen = purchases.take(rng.permutation(candidates)[:_CUSTOMERS_PER_DATE])
    known = chosen.until(today)
    ahead = chosen.day - today
    repeat = (ahead - chosen.gap > 0) & (ahead <= EDGES[-1])
    cell = chosen.owner[repeat] * PERIODS + np.searchsorted(EDGES[1:], ahead[repeat])
    repeats = np.bincount(cell, minlength=len(chosen) * PERIODS).reshape(-1, PERIODS)
    return Examples(
        inputs=with_traits(customer_features(known, today, profile), profile),
        pace=recent_pace(known, today).astype(np.float32),
        period=np.searchsorted(EDGES[1:], chosen.wait_after(today)),
        repeats=repeats.astype(np.float32),
        occasion=np.full(len(chosen), occasion),
        seasons=profile.seasons[None].astype(np.float32),
    )
