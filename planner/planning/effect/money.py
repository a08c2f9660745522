"""What one contact adds to profit."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import ndtr

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.domain.rewards import reward
from planner.planning.effect import lift
from planner.planning.effect.basis import Basis
from planner.planning.effect.effects import Chances, Effect, Subset
from planner.planning.effect.goods import column

_ORDER_SPREAD = 0.5
"""Assumed: the standard deviation of the log of an order around its customer's usual value."""


def giveaway(offer: Offer, order_values: Floats) -> Floats:
    """What one redeemed order gives away. A discount is never more than the order."""
    return np.where(order_values >= offer.min_spend, reward(offer, order_values), 0.0)


def cash_by_size(offer: Offer, sizes: Ints) -> Floats:
    """`Offer.cash` for many sizes of run at once."""
    price = np.full(len(sizes), offer.cost, float)
    for start, cheaper in offer.price_breaks:
        price[sizes >= start] = cheaper
    return np.where(sizes > 0, offer.setup + sizes * price, 0)


def _usual_giveaway(offer: Offer, usual: Floats) -> Floats:
    """Orders vary, so some reach a minimum spend that the usual one misses, and some do not."""
    if not offer.min_spend:
        return reward(offer, usual)
    above = np.log(np.maximum(usual, 1e-9) / offer.min_spend) / _ORDER_SPREAD - _ORDER_SPREAD / 2
    reaching = ndtr(above)
    mean_if_so = usual * ndtr(above + _ORDER_SPREAD) / np.maximum(reaching, 1e-300)
    return np.asarray(reaching * reward(offer, mean_if_so))


@dataclass(frozen=True)
class OfferValue:
    """One offer put to many customers; each array has a value per customer."""

    offer: Offer
    margin: float
    order_value: Floats
    discount: Floats
    """What one redeemed order gives away."""
    centre: Floats
    """The lift that would be assumed with no evidence."""
    effect: Effect
    expected: Chances

    @classmethod
    def of(cls, offer: Offer, margin: float, people: pd.DataFrame, basis: Basis) -> OfferValue:
        value = people[column("order_value", offer.goods)].to_numpy(float)
        discount = _usual_giveaway(offer, value)
        share = np.full_like(value, offer.percent_off)
        np.divide(discount, value, out=share, where=value > 0)
        centre = lift.centre(offer, share)
        effect = basis.effect(offer, people, centre)
        return cls(offer, margin, value, discount, centre, effect, effect.expected())

    def __len__(self) -> int:
        return len(self.order_value)

    def take(self, rows: Subset) -> OfferValue:
        return replace(
            self,
            order_value=self.order_value[rows],
            discount=self.discount[rows],
            centre=self.centre[rows],
            effect=self.effect.take(rows),
            expected=self.expected.take(rows),
        )

    def discounts(self, chances: Chances) -> Floats:
        p_without, p_with = chances
        won = np.maximum(p_with - p_without, 0)
        redeemers = won + self.offer.use * np.minimum(p_with, p_without)
        return redeemers * self.discount

    def extra_sales(self, chances: Chances) -> Floats:
        """Before discounts. A sponsored offer sells somebody else's goods."""
        won = chances.p_with - chances.p_without
        return (won * self.order_value + self.effect.extra_spend()) * (not self.offer.payment)

    def worth(self, chances: Chances) -> Floats:
        """The gain, before the cost of the contact."""
        earned = self.extra_sales(chances) * self.margin + chances.p_with * self.offer.payment
        return earned - self.discounts(chances)

    def gain(self, chances: Chances) -> Floats:
        """If all of these customers are contacted, at the price of such a run."""
        return self.worth(chances) - self.offer.price(len(self))

    def profit(self, chances: Chances) -> float:
        return float(self.worth(chances).sum()) - self.offer.cash(len(self))
