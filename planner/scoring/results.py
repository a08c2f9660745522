"""What the order model gives back."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class RankingRecord:
    """How well one way of ranking customers found the buyers of a past window."""

    auc: float
    found: tuple[float, ...]
    """The share of all buyers found in the top 0%, 5%, … 100% of the ranking."""

    @property
    def found_in_top_fifth(self) -> float:
        return self.found[4]


@dataclass(frozen=True)
class Backtest:
    """The shop's last full window, forecast from what was known before it."""

    cutoff: date
    days: int
    customers: int
    buyers: int
    forecast_buyers: float
    sales: float
    forecast_sales: float
    model: RankingRecord
    recency: RankingRecord
    rfm: RankingRecord
    sampled: bool = False
    """Whether the counts and sales are those of a random sample of a large shop's customers."""


class SeasonSource(StrEnum):
    """What a forecast knows of the shop's busy and quiet months."""

    HISTORY = "history"
    OWNER = "owner"
    """There is under a year of orders, and the owner has named the busy months."""
    NONE = "none"


@dataclass(frozen=True)
class Outlook:
    """What a forecast says of the shop as a whole, and how far to trust it."""

    as_of: date
    days: int
    buyers: float
    buyers_low: float
    buyers_high: float
    """With `buyers_low`, the 80% range of how many of today's customers will order."""
    sales: float
    level_error: float
    """The standard deviation of log(true ÷ forecast number of buyers), chance aside."""
    value_spread: float
    """The coefficient of variation of one order around its customer's `order_value`."""
    backtest: Backtest | None
    start: date | None = None
    """None in older stored campaigns: read `first_day`."""
    season_source: SeasonSource = SeasonSource.HISTORY

    @property
    def first_day(self) -> date:
        return self.start or self.as_of + timedelta(1)


@dataclass(frozen=True)
class OrderForecast:
    outlook: Outlook
    customers: pd.DataFrame
    """Indexed by customer key, every value finite. Money is in major units.

    `p_buy`: the chance of at least one order in the window.
    `order_value`: one order, before any discount and net of usual returns.
    `expected_orders`: how many in the window; times `order_value`, the sales before discounts.
    `expected_sales`: net sales over the window, repeat orders included.
    `orders`: how many so far.
    `days_since`: since the last order; −1 with no orders.
    `usual_gap`: days between order days; 0 with fewer than two.
    `rfm`: the classic recency, frequency and spend score; higher is better, 0 with no orders.
    """
