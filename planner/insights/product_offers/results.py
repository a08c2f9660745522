"""Who would take an offer, and how that is known."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING

from planner.domain.goods import Goods

if TYPE_CHECKING:
    import pandas as pd

AGAIN_DAYS = 90
ANYWAY = 0.5
"""From this chance on, someone is marked as buying the goods anyway."""


class LearnedFrom(StrEnum):
    OFFERS = "past offers"
    WINDOWS = "earlier windows"


@dataclass(frozen=True)
class Check:
    """AUC within an occasion that was left out."""

    occasions: int
    blend: float
    own_history: float
    similar_customers: float


@dataclass(frozen=True)
class Takers:
    goods: Goods
    as_of: date
    days: int
    past_offers: int
    """How many it learned from."""
    check: Check | None
    level_error: float
    """The standard deviation of log(true ÷ forecast number of buyers with no offer)."""
    cautions: tuple[str, ...]
    customers: pd.DataFrame
    """Everyone who has bought an item, by key, likeliest taker first.

    `p_take`: the chance of taking the offer, if it does as past ones did; with none, `p_without`.
    `p_again`: of buying the goods again within `AGAIN_DAYS`, having taken it. It is absent where
    too few have bought them long enough ago.
    `p_without`: of buying them in the window with no offer.
    `order_value`: the spend on them in one order, before any discount.
    `sway`: their part in an offer's lift, around 1.
    `purchases`: the days on which they bought them in the last year.
    """

    @property
    def source(self) -> LearnedFrom:
        return LearnedFrom.OFFERS if self.past_offers else LearnedFrom.WINDOWS

    @property
    def buyers_anyway(self) -> float:
        return float(self.customers["p_without"].sum())
