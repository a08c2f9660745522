"""A customer as the book shows them, and how to ask for a page of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from planner.domain.person import full_name


class SortKey(StrEnum):
    CHANCE = "p_buy"
    EXPECTED = "expected_sales"
    NAME = "search_text"
    ORDERS = "orders"
    SALES = "sales"
    LAST_ORDER = "last_day"


@dataclass(frozen=True)
class CustomerQuery:
    search: str = ""
    sort: SortKey = SortKey.CHANCE
    descending: bool = True
    page: int = 0
    page_size: int = 100


@dataclass(frozen=True)
class CustomerScore:
    p_buy: float
    order_value: float
    expected_sales: float
    orders: int
    days_since: int
    usual_gap: float


@dataclass(frozen=True)
class CustomerCard:
    key: int
    label: str
    details: Mapping[str, str]
    attributes: Mapping[str, str]
    orders: int
    sales: float
    last_order: date | None
    score: CustomerScore | None

    @property
    def name(self) -> str:
        details = self.details
        return full_name(details["first_name"], details["last_name"], details["company"])


@dataclass(frozen=True)
class CustomerPage:
    query: CustomerQuery
    matches: int
    customers: tuple[CustomerCard, ...]


@dataclass(frozen=True)
class PastOrder:
    day: date
    amount: float
    cancelled: bool
    refunded: float
    products: str
