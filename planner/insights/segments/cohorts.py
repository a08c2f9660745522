"""How many of each period's new customers came back."""

from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from planner.insights.segments.results import Cohort, Retention

_MOST_COHORTS = 12


def retention(ledger: pd.DataFrame, today: int) -> Retention:
    """By month for about a year of orders, else by quarter. An unfinished period is left out."""
    orders = ledger[(ledger["amount"] >= 0) & (ledger["day"] <= today)]
    if orders.empty:
        return Retention(1, ())
    month, unfinished = _months(orders["day"]), int(_months([today + 1])[0])
    length = 1 if unfinished - month.min() <= _MOST_COHORTS + 1 else 3
    active = pd.DataFrame({"customer": orders["customer"], "period": month // length})
    active = active.drop_duplicates()
    active["first"] = active.groupby("customer")["period"].transform("min")
    counts = active.groupby(["first", "period"]).size().to_dict()
    end = unfinished // length
    starts = [start for start in sorted(active["first"].unique().tolist()) if start + 1 < end]
    cohorts = tuple(
        Cohort(
            date(1970 + start * length // 12, start * length % 12 + 1, 1),
            size,
            tuple(counts.get((start, later), 0) / size for later in range(start + 1, end)),
        )
        for start in starts[-_MOST_COHORTS:]
        for size in [counts[start, start]]
    )
    return Retention(length, cohorts)


def _months(days: ArrayLike) -> NDArray[np.int64]:
    return np.asarray(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
