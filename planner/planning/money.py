"""What one contact adds to profit."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from planner.planning import lift
from planner.planning.basis import Basis
from planner.planning.effects import Chances, Effect, Rows
from planner.planning.lift import Floats
from planner.planning.offer import Offer


@dataclass(frozen=True)
class Stakes:
    """One offer put to many customers; each array has a value per customer."""

    offer: Offer
    margin: float
    order_value: Floats
    discount: Floats
    """What one redeemed order gives away."""
    effect: Effect

    @classmethod
    def of(cls, offer: Offer, margin: float, people: pd.DataFrame, basis: Basis) -> Stakes:
        value = people["order_value"].to_numpy(float)
        discount = np.minimum(offer.percent_off * value + offer.amount_off, value)
        share = np.full_like(value, offer.percent_off)
        np.divide(discount, value, out=share, where=value > 0)
        effect = basis.effect(offer, people, lift.centre(offer, share))
        return cls(offer, margin, value, discount, effect)

    def __len__(self) -> int:
        return len(self.order_value)

    def take(self, rows: Rows) -> Stakes:
        return replace(
            self,
            order_value=self.order_value[rows],
            discount=self.discount[rows],
            effect=self.effect.take(rows),
        )

    def discounts(self, chances: Chances) -> Floats:
        p_without, p_with = chances
        won = np.maximum(p_with - p_without, 0)
        redeemers = won + self.offer.use * np.minimum(p_with, p_without)
        return redeemers * self.discount

    def extra_sales(self, chances: Chances) -> Floats:
        """Before discounts. Regulars' extra spend counts as 0, since no test has measured it."""
        return (chances.p_with - chances.p_without) * self.order_value

    def gain(self, chances: Chances) -> Floats:
        return self.extra_sales(chances) * self.margin - self.discounts(chances) - self.offer.cost
