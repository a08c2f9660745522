"""The public order histories that the order model is measured on."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from planner.common.units import day_number

NAMES = ("cdnow", "online_retail2", "grocery", "coffee", "journey")
PUBLISHED = {
    "cdnow_sample": (date(1997, 9, 30), 273, 1.607),
    "grocery": (date(2006, 12, 31), 365, 3.101),
    "donations": (date(2005, 7, 1), 365, 0.629),
}
"""The cut-off, the days and the best RMSE of six models in Reutterer, Platzer and Schröder 2021."""
SHORTEST_HISTORY = 180
MOST_CUTOFFS = 12


@dataclass(frozen=True)
class Shop:
    name: str
    ledger: pd.DataFrame
    cutoff: int
    days: int
    rolling_days: tuple[int, ...]

    def rolling_cutoffs(self, days: int) -> list[int]:
        """Back from the last full window in steps of 30 days, or of half a longer window."""
        first, last = self.ledger["day"].agg(["min", "max"])
        cutoffs = range(last - days, first + SHORTEST_HISTORY - 1, -max(30, days // 2))
        return list(cutoffs)[:MOST_CUTOFFS]


def load_shop(data: Path, name: str) -> Shop:
    ledger = load_ledger(data, name)
    if name == "journey":
        # Its customers come so often that 90 days would catch them all.
        return Shop(name, ledger, day_number(date(2017, 12, 17)), 14, (14,))
    return Shop(name, ledger, int(ledger["day"].max()) - 90, 90, (30, 90))


def load_ledger(data: Path, name: str) -> pd.DataFrame:
    rows = pd.read_csv(data / "orders" / f"{name}.csv.gz", dtype={"customer_id": str})
    rows = rows.dropna(subset="customer_id")
    ledger = pd.DataFrame(
        {
            "customer": pd.factorize(rows["customer_id"])[0],
            "day": pd.to_datetime(rows["date"]).to_numpy("datetime64[D]").astype(np.int64),
            "amount": rows["amount"],
            "discount": 0.0,
        }
    )
    if name != "journey":
        return ledger
    # Its rows are line items.
    return ledger.groupby(rows["order_id"]).agg(
        {"customer": "first", "day": "first", "amount": "sum", "discount": "sum"}
    )
