"""Small order histories for the scoring tests."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from planner.common.units import day_date
from planner.scoring.forecast import forecast_orders
from planner.scoring.results import OrderForecast
from planner.simulation.shop import ShopTraits, simulate_ledger

TODAY = 730


def ledger_of(rows: Iterable[tuple[int, int, float]]) -> pd.DataFrame:
    """From (customer, day, amount)."""
    return pd.DataFrame(list(rows), columns=["customer", "day", "amount"]).assign(discount=0.0)


def steady_shop(customers: int, seed: int = 0, **traits: float) -> pd.DataFrame:
    """No seasons and no growth. Its orders go on for a year after `TODAY`."""
    flat = np.ones(TODAY + 366)
    shop = ShopTraits(customers, arrivals=flat, demand=flat, **traits)
    return simulate_ledger(shop, np.random.default_rng(seed))


def forecast(
    ledger: pd.DataFrame,
    days: int = 30,
    *,
    today: int = TODAY,
    lead: int = 0,
    busy: Iterable[int] = (),
    check: bool = False,
) -> OrderForecast:
    """For everyone who is in the ledger by `today`."""
    known = np.unique(ledger.loc[ledger["day"] <= today, "customer"])
    start = day_date(today + lead + 1)
    return forecast_orders(
        ledger, known, day_date(today), days, start=start, busy_months=frozenset(busy), check=check
    )


def window(ledger: pd.DataFrame, days: int, today: int = TODAY) -> pd.DataFrame:
    return ledger[ledger["day"].between(today + 1, today + days)]
