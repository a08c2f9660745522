"""A made-up shop of any size, as the two files that it would export."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pandas as pd

from planner.simulation.demo_people import made_up_customers
from planner.simulation.shop import ShopTraits, simulate_ledger

ORDERS_EACH = 3
_DAYS = 1095


def write_shop(folder: Path, customers: int, seed: int = 0) -> None:
    """Writes orders.csv, which ends yesterday, and customers.csv."""
    rng = np.random.default_rng(seed)
    season = 1 + 0.25 * np.cos(2 * np.pi * np.arange(_DAYS) / 365)
    traits = ShopTraits(customers, season, season, usual_gap=130, one_time_share=0.3)
    ledger = simulate_ledger(traits, rng)
    repeats = ledger.index[ledger["customer"].duplicated()]
    surplus = len(ledger) - ORDERS_EACH * customers
    ledger = ledger.drop(rng.choice(repeats, surplus, replace=False))

    people = made_up_customers(customers, rng)
    start = np.datetime64(date.today() - timedelta(_DAYS))
    orders = {
        "order_id": 100_001 + np.arange(len(ledger)),
        "customer_id": people["customer_id"].to_numpy()[ledger["customer"]],
        "date": (start + ledger["day"].to_numpy().astype("timedelta64[D]")).astype(str),
        "amount": ledger["amount"].to_numpy(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(orders).to_csv(folder / "orders.csv", index=False, float_format="%.2f")
    people.to_csv(folder / "customers.csv", index=False)
