"""The range of what a campaign may earn: the lift, the forecast's level and chance, simulated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.planning.effect.effects import Chances, Effect
from planner.planning.effect.money import OfferValue
from planner.planning.results import Earnings, Spread
from planner.scoring.results import Outlook

DRAWS, ROUGH_DRAWS = 4000, 600
_QUICK_DRAWS = 200
_BARS = 40


@dataclass(frozen=True)
class Bands:
    """Like customers pooled, so that a draw costs the same whatever the length of the list."""

    valued: OfferValue
    effect: Effect
    people: Floats
    value: Floats
    discount: Floats
    """With `value`, a band's sum."""

    @classmethod
    def of(cls, valued: OfferValue) -> Bands:
        band = pd.factorize(valued.effect.likeness())[0]
        people, value, discount = (
            np.bincount(band, weights).astype(np.float64)
            for weights in (None, valued.order_value, valued.discount)
        )
        return cls(valued, valued.effect.pooled(band), people, value, discount)

    def won(self, odds_ratio: float) -> float:
        p_without, p_with = self.effect.at(odds_ratio)
        return float((p_with - p_without) @ self.people)

    def orders(self, chances: Chances) -> list[tuple[Floats, Floats, int]]:
        """The kinds of order that bear on profit: the chance of one, a band's worth, its sign."""
        (p_without, p_with), offer = chances, self.valued.offer
        if offer.payment:
            return [(p_with, offer.payment * self.people, 1)]
        won, kept = p_with - p_without, self.value * self.valued.margin
        return [
            (np.maximum(won, 0), kept - self.discount, 1),
            (np.maximum(-won, 0), kept, -1),
            (offer.use * np.minimum(p_with, p_without), self.discount, -1),
        ]

    @property
    def fixed(self) -> float:
        valued = self.valued
        extra = valued.effect.extra_spend().sum() * valued.margin * (not valued.offer.payment)
        return float(extra - valued.offer.cash(len(valued)))


def simulate(
    lists: Sequence[OfferValue], outlook: Outlook, draws: int = DRAWS, weight: float = 1.0
) -> Floats:
    """Equally likely extra profits. Each has one lift and one level error for everybody.

    Where each contact stands for `weight` of them, chance evens out as it would among them all.
    """
    random = np.random.default_rng(0)
    level = random.lognormal(-(outlook.level_error**2) / 2, outlook.level_error, (draws, 1))
    profits = np.zeros(draws)
    for valued in filter(len, lists):
        bands, size = Bands.of(valued), len(valued)
        unevenness = _unevenness(valued, outlook.value_spread)
        for chance, worth, sign in bands.orders(bands.effect.draws(level, _lifts())):
            expected = chance @ bands.people
            orders = random.binomial(round(size * weight), np.clip(expected / size, 0, 1))
            mean_worth = chance @ worth / np.maximum(expected, 1e-12)
            profits += sign * mean_worth * random.gamma(orders / unevenness, unevenness) / weight
        profits += bands.fixed
    return profits


def by_lift(lists: Sequence[OfferValue], level: float = 1.0) -> Floats:
    """Equally likely extra profits, if only the lift were in doubt."""
    profits = np.zeros(_QUICK_DRAWS)
    for bands in map(Bands.of, filter(len, lists)):
        chances = bands.effect.draws(np.full((_QUICK_DRAWS, 1), level), _lifts())
        profits += sum(sign * chance @ worth for chance, worth, sign in bands.orders(chances))
        profits += bands.fixed
    return profits


def earnings(lists: Sequence[OfferValue], profits: Floats) -> Earnings:
    """`profits` are those that `simulate` gave."""
    profit = sum(each.profit(each.expected) for each in lists)
    low, high = np.quantile(profits, (0.1, 0.9))
    return Earnings(
        contacts=sum(map(len, lists)),
        cost=round(sum(each.offer.cash(len(each)) for each in lists), 6),
        discounts=sum(float(each.discounts(each.expected).sum()) for each in lists),
        extra_orders=sum(float(np.subtract(*each.expected[::-1]).sum()) for each in lists),
        extra_sales=sum(float(each.extra_sales(each.expected).sum()) for each in lists),
        payments=sum(float(each.expected.p_with.sum()) * each.offer.payment for each in lists),
        profit=profit,
        # On a tiny list, one rare order can put the mean outside the middle 80%.
        profit_low=min(float(low), profit),
        profit_high=max(float(high), profit),
        chance_of_loss=float((profits < 0).mean()),
    )


def spread(profits: Floats) -> Spread:
    """A histogram of the middle 99%."""
    low, high = np.quantile(profits, (0.005, 0.995))
    if low == high:
        return Spread((), ())
    counts, edges = np.histogram(profits, _BARS, (low, high))
    return Spread(tuple(edges.tolist()), tuple((counts / len(profits)).tolist()))


def _lifts() -> np.random.Generator:
    """The same for each offer, so that their lifts rise and fall together."""
    return np.random.default_rng(1)


def _unevenness(contacts: OfferValue, value_spread: float) -> float:
    """The squared coefficient of variation of an order that the campaign wins."""
    if contacts.offer.payment:
        return 1e-6
    p_without, p_with = contacts.effect.at(1.3)
    swayable = p_with - p_without + 1e-12
    mean = np.average(contacts.order_value, weights=swayable)
    square = np.average(contacts.order_value**2, weights=swayable) * (1 + value_spread**2)
    return max(float(square / mean**2) - 1, 1e-6) if mean else 1.0
