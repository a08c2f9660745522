"""Gold, silver and bronze, unless the shop has tiers of its own."""

import numpy as np
import pandas as pd

from planner.domain.rfm import percentile
from planner.insights.segments.results import FEWEST_BUYERS

TIERS = ("gold", "silver", "bronze")
GOLD_SHARE, SILVER_SHARE = 0.1, 0.2


def earned_tiers(habits: pd.DataFrame) -> "pd.Series[str]":
    """By the last twelve months' sales; no rows where buyers are too few or all alike."""
    sales = habits["year_sales"]
    place = np.where(sales > 0, percentile(sales), 0)
    upper = [place > 1 - GOLD_SHARE, place > 1 - GOLD_SHARE - SILVER_SHARE]
    tiers = pd.Series(np.select(upper, TIERS[:2], TIERS[2]), habits.index, dtype=str)
    return tiers if len(tiers) >= FEWEST_BUYERS and tiers.nunique() > 1 else tiers[:0]
