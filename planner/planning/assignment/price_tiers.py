"""The sizes of run that an offer allows, in stretches over which its cost is a straight line."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer


class PriceTier(NamedTuple):
    least: int
    most: int
    price: float
    setup: float

    def cash(self, contacts: float) -> float:
        return self.setup + contacts * self.price


PriceTiers = tuple[PriceTier, ...]
"""Of one offer, in rising order of size."""

UNUSED = PriceTier(0, 0, 0.0, 0.0)


def spendable(budget: float | None) -> float:
    """The budget with room for float rounding, so that 0.30 buys three at 0.10."""
    return float("inf") if budget is None else max(budget, 0.0) * (1 + 1e-14) + 1e-9


def total_cash(offers: Sequence[Offer], counts: Iterable[int]) -> float:
    return sum(offer.cash(int(count)) for offer, count in zip(offers, counts, strict=True))


def cash_by_size(offer: Offer, sizes: Ints) -> Floats:
    """`Offer.cash` for many sizes of run at once."""
    price = np.full(len(sizes), offer.cost, float)
    for start, cheaper in offer.price_breaks:
        price[sizes >= start] = cheaper
    return np.where(sizes > 0, offer.setup + sizes * price, 0)


def tiers_of(offer: Offer, reachable: int, budget: float) -> PriceTiers:
    """Every run that the offer's limits allow and that the whole budget could buy."""
    cap = reachable if offer.max_contacts is None else min(reachable, offer.max_contacts)
    starts = [1, *(least for least, _ in offer.price_breaks)]
    tiers = [UNUSED]
    for start, following in zip(starts, [*starts[1:], cap + 1], strict=True):
        least, most = max(start, offer.min_contacts), min(following - 1, cap)
        price = offer.price(least)
        if least > most or offer.cash(least) > budget:
            continue
        if offer.cash(most) > budget:
            most = int(min(most, (budget - offer.setup + 1e-6) / price))
            while offer.cash(most) > budget:
                most -= 1
        tiers.append(PriceTier(least, most, price, offer.setup))
    if len(tiers) > 1 and tiers[1].least == 1 and not offer.setup:
        tiers[:2] = [tiers[1]._replace(least=0)]
    return tuple(tiers)


def split(tiers: PriceTiers, at: int) -> tuple[PriceTiers, PriceTiers]:
    """The runs of up to so many contacts, and the longer ones."""
    return (
        tuple(tier._replace(most=min(tier.most, at)) for tier in tiers if tier.least <= at),
        tuple(tier._replace(least=max(tier.least, at + 1)) for tier in tiers if tier.most > at),
    )
