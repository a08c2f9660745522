"""What one contact adds to profit."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.planning import lift
from planner.planning.lift import Floats
from planner.planning.terms import Offer

Rows = NDArray[np.intp] | NDArray[np.bool_]


@dataclass(frozen=True)
class Stakes:
    """One offer put to many customers; each array has a value per customer."""

    offer: Offer
    margin: float
    p_without: Floats
    p_early: Floats
    order_value: Floats

    @classmethod
    def of(cls, offer: Offer, margin: float, audience: pd.DataFrame) -> Stakes:
        p_without = audience["p_buy"].to_numpy(float)
        p_early = np.minimum(audience["p_early"].to_numpy(float), p_without)
        return cls(offer, margin, p_without, p_early, audience["order_value"].to_numpy(float))

    def take(self, rows: Rows) -> Stakes:
        return replace(
            self,
            p_without=self.p_without[rows],
            p_early=self.p_early[rows],
            order_value=self.order_value[rows],
        )

    @property
    def discount(self) -> Floats:
        """What one redeemed order gives away; never more than the order."""
        off = self.offer.percent_off * self.order_value + self.offer.amount_off
        return np.minimum(off, self.order_value)

    @property
    def lift_centre(self) -> Floats:
        share = np.full_like(self.order_value, self.offer.percent_off)
        np.divide(self.discount, self.order_value, out=share, where=self.order_value > 0)
        return lift.centre(self.offer, share)

    def p_with(self, odds_ratio: float | None = None) -> Floats:
        """At one odds ratio, or averaged over the prior."""
        if odds_ratio is None:
            return lift.expected_with(self.p_without, self.p_early, self.lift_centre)
        return lift.raised(self.p_without, self.p_early, odds_ratio)

    def discounts(self, p_with: Floats) -> Floats:
        won = np.maximum(p_with - self.p_without, 0)
        redeemers = won + self.offer.use * np.minimum(p_with, self.p_without)
        return redeemers * self.discount

    def extra_sales(self, p_with: Floats) -> Floats:
        """Before discounts. Regulars' extra spend counts as 0, since no test has measured it."""
        return (p_with - self.p_without) * self.order_value

    def gain(self, p_with: Floats) -> Floats:
        return self.extra_sales(p_with) * self.margin - self.discounts(p_with) - self.offer.cost
