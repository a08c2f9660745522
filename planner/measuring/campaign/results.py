"""A campaign's result, for the app, the commands and the PDF. Money is in major units."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from planner.measuring.estimate import Estimate


class Finding(StrEnum):
    PAID = "paid"
    LOST = "lost money"
    UNCLEAR = "cannot tell yet"

    @classmethod
    def of(cls, profit: Estimate | None) -> "Finding":
        if profit is None or profit.low <= 0 <= profit.high:
            return cls.UNCLEAR
        return cls.PAID if profit.low > 0 else cls.LOST


class SalesSource(StrEnum):
    """Where the sales are counted from."""

    ORDERS = "orders"
    RESPONDERS = "responders"
    REDEEMERS = "redeemers"
    """Only those who used the code, which nobody held out could."""


@dataclass(frozen=True)
class Part:
    """The whole list, one offer or one tier. An estimate is None with too few held out."""

    name: str
    contacts: int
    holdout: int
    cost: float
    forecast_profit: float
    buyers: int
    """Contacted households that ordered."""
    sales: float
    """All that they bought, after discounts."""
    extra_buyers: Estimate | None
    extra_sales: Estimate | None
    """Before discounts."""
    profit: Estimate | None


@dataclass(frozen=True)
class Effects:
    overall: Part
    offers: tuple[Part, ...]
    tiers: tuple[Part, ...]
    contacted_rate: float
    held_out_rate: float | None
    """The shares of households that ordered, the held out weighted to resemble the contacted."""
    naive_profit: float
    """With every sale to a recipient credited to the campaign."""
    assumed_discounts: float
    """Rewards that no record shows."""
    assumed_values: bool
    """Some responders came with no amount, and count at their forecast order value."""
    sponsor_payments: float
    outsized: int
    """Households whose sales were so large that they count as the largest ordinary one."""
    profit_with_outsized: float | None


@dataclass(frozen=True)
class Window:
    first: date
    days: int
    days_on_record: int

    @property
    def last(self) -> date:
        return self.first + timedelta(self.days - 1)

    @property
    def covered(self) -> bool:
        return self.days_on_record >= self.days


@dataclass(frozen=True)
class Expected:
    """What the plan said at launch."""

    profit: Estimate
    """With its 80% range."""
    extra_buyers: float
    extra_sales: float


@dataclass(frozen=True)
class Result:
    campaign: str
    window: Window
    source: SalesSource
    margin: float
    expected: Expected
    effects: Effects
    tiered_by: str = ""
    """The customers' attribute; "" for thirds by the forecast."""
    overlaps: tuple[tuple[str, int], ...] = ()
    """Other campaigns on the same days, and how many of these people each contacted."""
    responses_assumed: bool = False
    """Orders stand in for the responses that a sponsor pays for."""

    @property
    def begun(self) -> bool:
        """Whether there is anything to count."""
        return self.window.days_on_record > 0 or self.source is not SalesSource.ORDERS

    @property
    def worth_reporting(self) -> bool:
        """The day of delivery alone is not: its orders may be older than the launch."""
        return self.window.days_on_record > 1 or self.source is not SalesSource.ORDERS

    @property
    def profit(self) -> Estimate | None:
        return self.effects.overall.profit

    @property
    def final(self) -> bool:
        return self.window.covered and self.profit is not None

    @property
    def verdict(self) -> Finding:
        return Finding.of(self.profit) if self.final else Finding.UNCLEAR


@dataclass(frozen=True)
class Period:
    """The campaigns delivered from `first` to `last`; None leaves that end open."""

    first: date | None
    last: date | None
    results: tuple[Result, ...]

    @property
    def measured(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.final)

    @property
    def profit(self) -> Estimate | None:
        profits = [result.profit for result in self.measured if result.profit]
        return Estimate.total(profits) if profits else None

    @property
    def verdict(self) -> Finding:
        return Finding.of(self.profit)
