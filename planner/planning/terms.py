"""What the user decides: the offer, and the terms of a campaign. Money is in major units."""

from dataclasses import dataclass
from datetime import date

from planner.common.channel import Channel
from planner.common.entry import LARGEST_AMOUNT, require
from planner.common.figures import Money, percent
from planner.scoring.results import MAX_DAYS, MIN_DAYS

DEFAULT_DAYS = 30
DEFAULT_USE = 0.5
DEFAULT_HOLDOUT = 0.1
MAX_HOLDOUT = 0.9


@dataclass(frozen=True)
class Offer:
    name: str
    channel: Channel
    cost: float
    """Per contact."""
    setup: float = 0.0
    percent_off: float = 0.0
    amount_off: float = 0.0
    use: float = DEFAULT_USE
    """The share of those who would have ordered anyway who still use the code."""
    lift: float | None = None
    """The expected rise in the odds of ordering; None leaves it to `lift.centre`."""
    max_contacts: int | None = None

    def __post_init__(self) -> None:
        for what, amount in (
            ("cost per contact", self.cost),
            ("set-up cost", self.setup),
            ("amount off", self.amount_off),
        ):
            require(0 <= amount <= LARGEST_AMOUNT, f"The {what} must be 0 or more.")
        require(0 <= self.percent_off <= 1, "The percent off must be from 0% to 100%.")
        require(
            not (self.percent_off and self.amount_off),
            "An offer takes a percent off or an amount off, not both.",
        )
        require(0 <= self.use <= 1, "The share who use the code must be from 0% to 100%.")
        require(
            self.lift is None or -0.5 <= self.lift <= 50, "The lift must be from −50% to 5000%."
        )
        require(
            self.max_contacts is None or self.max_contacts >= 0,
            "The most contacts must be 0 or more.",
        )

    @property
    def has_discount(self) -> bool:
        return bool(self.percent_off or self.amount_off)

    def deal(self, money: Money) -> str:
        """What the customer is promised."""
        if self.percent_off:
            return f"{percent(self.percent_off)} off"
        return f"{money.exact(self.amount_off)} off" if self.amount_off else "no discount"


@dataclass(frozen=True)
class Terms:
    margin: float
    """The share of an order's value, before any discount, that the shop keeps."""
    budget: float | None = None
    days: int = DEFAULT_DAYS
    as_of: date | None = None
    """None follows the latest order."""
    holdout: float = DEFAULT_HOLDOUT
    everyone: bool = False

    def __post_init__(self) -> None:
        require(0 < self.margin <= 1, "The margin must be above 0% and at most 100%.")
        require(
            self.budget is None or 0 <= self.budget <= LARGEST_AMOUNT,
            "The budget must be 0 or more.",
        )
        require_window(self.days)
        require(
            0 <= self.holdout <= MAX_HOLDOUT,
            f"The holdout must be from 0% to {percent(MAX_HOLDOUT)}.",
        )


def require_window(days: int) -> None:
    require(MIN_DAYS <= days <= MAX_DAYS, f"The window must be {MIN_DAYS} to {MAX_DAYS} days.")
