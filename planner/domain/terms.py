"""The terms of a campaign. Money is in major units."""

from dataclasses import dataclass
from datetime import date

from planner.common.entry import LARGEST_AMOUNT, require
from planner.common.figures import percent

DEFAULT_DAYS, MIN_DAYS, MAX_DAYS = 30, 7, 365
MAX_HOLDOUT = 0.9


def require_window(days: int) -> None:
    require(MIN_DAYS <= days <= MAX_DAYS, f"The window must be {MIN_DAYS} to {MAX_DAYS} days.")


@dataclass(frozen=True)
class Terms:
    margin: float
    """The share of an order's value, before any discount, that the shop keeps."""
    budget: float | None = None
    days: int = DEFAULT_DAYS
    as_of: date | None = None
    """None follows the latest order."""
    holdout: float | None = None
    """None leaves the design of the test to the planner."""
    everyone: bool = False
    model: str = ""
    """A trained model to use in place of the order model."""
    order_value: float | None = None
    """None takes each customer's own."""
    prospects: bool = False
    """They cannot buy unless they are contacted."""
    split: bool = False
    """Give out the offers at random, to compare them, rather than each to whom it suits."""
    audience: str = ""
    """A saved audience; "" is all customers."""
    into_holdouts: bool = False
    """Allow contacting those whom a running campaign holds out."""

    @property
    def scope(self) -> object:
        """The terms that decide who is in the audience, and their scores."""
        scores = self.days, self.as_of, self.model, self.order_value, self.prospects
        return *scores, self.audience, self.into_holdouts

    def __post_init__(self) -> None:
        require(0 < self.margin <= 1, "The margin must be above 0% and at most 100%.")
        require(
            self.budget is None or 0 <= self.budget <= LARGEST_AMOUNT,
            "The budget must be 0 or more.",
        )
        require_window(self.days)
        require(
            self.order_value is None or 0 < self.order_value <= LARGEST_AMOUNT,
            "The order value must be above 0.",
        )
        require(bool(self.model) or not self.prospects, "Prospects can only be scored by a model.")
        require(
            self.holdout is None or 0 <= self.holdout <= MAX_HOLDOUT,
            f"The holdout must be from 0% to {percent(MAX_HOLDOUT)}.",
        )
