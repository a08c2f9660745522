"""The classic RFM score, and how well any score finds buyers."""

import numpy as np

from planner.common.arrays import Flags
from planner.domain.rfm import Rfm
from planner.scoring.purchases import Integers, Purchases, Reals
from planner.scoring.results import RankingRecord


def rfm_of(purchases: Purchases) -> Rfm:
    last = purchases.day[purchases.last_row]
    return Rfm.of(-last, purchases.total(purchases.orders), purchases.net_sales)


def ranking_record(score: Reals | Integers, bought: Flags) -> RankingRecord:
    """Tied customers count as if drawn at random. Needs both buyers and others."""
    _, group = np.unique(-score, return_inverse=True)
    people = np.r_[0, np.cumsum(np.bincount(group))]
    buyers = np.r_[0, np.cumsum(np.bincount(group, bought))]
    others = people - buyers
    found = np.interp(np.linspace(0, 1, 21), people / people[-1], buyers / buyers[-1])
    # From the counts at hand: scikit-learn takes longer to import than most shops take to score.
    auc = np.trapezoid(buyers / buyers[-1], others / others[-1])
    return RankingRecord(float(auc), tuple(found.tolist()))
