"""What sorting baskets into trips gives back."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class TripType:
    name: str
    baskets: int
    customers: int
    """Those whose usual trip it is."""
    items: float
    value: float
    """With `items`, of the median basket."""
    with_returns: float
    departments: tuple[tuple[str, float], ...]
    """The commonest, each with the share of these baskets that holds it."""


@dataclass(frozen=True, eq=False)
class Trips:
    as_of: date
    baskets: int
    departments: int
    model: str
    """What classified the baskets; "" where the kinds were discovered."""
    distinct: bool
    types: tuple[TripType, ...]
    customers: pd.DataFrame
    """By customer key: `usual_trip`, their `baskets`, and the `share` of those of that kind."""
    notices: tuple[str, ...] = ()
