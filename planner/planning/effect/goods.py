"""Offers on a product, brand or category, where an order means one that has those goods."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.domain.goods import Goods
from planner.domain.offer import Offer
from planner.planning.effect.basis import Basis
from planner.planning.effect.effects import AssumedLift, Effect
from planner.planning.results import Knowledge


def column(name: str, goods: Goods | None) -> str:
    """Of an audience's people."""
    return f"{name}:{goods.kind}:{goods.name}" if goods else name


@dataclass(frozen=True)
class GoodsLift(AssumedLift):
    def posterior(self) -> None:  # type: ignore[override]
        """No later plan learns from a test of it, so nobody is contacted only to learn."""


@dataclass(frozen=True)
class OnGoods:
    """People have a `column` of `p_buy`, `p_early`, `order_value` and `sway` for each of the goods.

    Their lift stays assumed, since tests measure it on whole orders.
    """

    known: Mapping[Goods, Knowledge]
    whole_orders: Basis

    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        if offer.goods is None:
            return self.whole_orders.effect(offer, people, centre)
        p_without, p_early, sway = (
            people[column(name, offer.goods)].to_numpy(float)
            for name in ("p_buy", "p_early", "sway")
        )
        return GoodsLift(p_without, p_early, np.where(centre > 1, 1 + (centre - 1) * sway, centre))

    def knowledge(self, offer: Offer) -> Knowledge:
        return self.known[offer.goods] if offer.goods else self.whole_orders.knowledge(offer)
