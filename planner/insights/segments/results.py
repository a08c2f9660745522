"""What segmenting gives back. Money is in major units."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from planner.scoring.results import Outlook

if TYPE_CHECKING:
    import pandas as pd

FEWEST_BUYERS = 10
"""With fewer, a rank says nothing about anybody."""
YEAR = 365


@dataclass(frozen=True)
class Slice:
    """The customers who share a tier, a segment, a group or a risk."""

    name: str
    customers: int
    sales: float
    """Over the last twelve months."""
    year_value: float
    orders: float
    order_value: float
    days_since: float
    """With `orders` and `order_value`, the median of those who have ordered; 0 if none has."""


@dataclass(frozen=True)
class Cohort:
    start: date
    customers: int
    returned: tuple[float, ...]
    """The share who ordered in each later period that has ended."""


@dataclass(frozen=True)
class Retention:
    months: int
    """The length of a period."""
    cohorts: tuple[Cohort, ...]


@dataclass(frozen=True, eq=False)
class Segmentation:
    as_of: date
    buyers: int
    history_days: int
    outlook: Outlook | None
    """Of the next twelve months; None with no buyers."""
    tier_attribute: str
    """Where the tiers are the shop's own."""
    tiers: tuple[Slice, ...]
    segments: tuple[Slice, ...]
    heat: tuple[tuple[int, ...], ...]
    """Customers by recency score, then frequency score, each from 1 to 5."""
    groups: tuple[Slice, ...]
    distinct_groups: bool
    risks: tuple[Slice, ...]
    slipping: Slice | None
    retention: Retention
    customers: pd.DataFrame
    """By customer key: the text columns `tier`, `segment`, `rfm`, `group`, `flight_risk` and
    `slipping` ("" says nothing), and the number `year_value`."""


@dataclass(frozen=True)
class Reach:
    """A campaign's contacts in one tier."""

    name: str
    contacts: int
    gain: float
