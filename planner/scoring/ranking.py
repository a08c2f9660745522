"""The classic RFM score, and how well any score finds buyers."""

import numpy as np
import pandas as pd

from planner.scoring.purchases import Flags, Floats, Ints, Purchases
from planner.scoring.results import RankingRecord


def rfm_score(purchases: Purchases) -> Floats:
    """The sum of the quintiles of recency, frequency and spend: 3 to 15. Ties share a quintile."""
    measures = (
        purchases.day[purchases.last_row],
        purchases.total(purchases.orders),
        purchases.net_sales.round(2),
    )
    quintiles = np.ceil(5 * pd.DataFrame(np.column_stack(measures)).rank(pct=True).to_numpy())
    return np.asarray(quintiles.sum(axis=1))


def ranking_record(score: Floats | Ints, bought: Flags) -> RankingRecord:
    """Tied customers count as if drawn at random. Needs both buyers and others."""
    _, group = np.unique(-score, return_inverse=True)
    people = np.r_[0, np.cumsum(np.bincount(group))]
    buyers = np.r_[0, np.cumsum(np.bincount(group, bought))]
    others = people - buyers
    found = np.interp(np.linspace(0, 1, 21), people / people[-1], buyers / buyers[-1])
    auc = np.trapezoid(buyers / buyers[-1], others / others[-1])
    return RankingRecord(float(auc), tuple(found.tolist()))
