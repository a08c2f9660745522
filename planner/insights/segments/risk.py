"""Who may not come back, and which of them matter most."""

import numpy as np
import pandas as pd

from planner.common.arrays import Flags
from planner.domain.rfm import percentile
from planner.insights.segments.results import FEWEST_BUYERS, YEAR

RISKS = ("low", "medium", "high")
MEDIUM_FROM, HIGH_FROM = 0.3, 0.6
"""The chance of no order in twelve months."""
VALUABLE_SHARE = 0.25
LEAST_SILENCE = 30


def flight_risks(habits: pd.DataFrame, p_buy: "pd.Series[float]") -> "pd.Series[str]":
    gone = 1 - p_buy.reindex(habits.index)
    # A weekly regular who has stopped may well order once in a year, and is still being lost.
    levels = [gone >= HIGH_FROM, (gone >= MEDIUM_FROM) | _overdue(habits)]
    risks = pd.Series(np.select(levels, ["high", "medium"], "low"), habits.index, dtype=str)
    return risks if len(risks) >= FEWEST_BUYERS else risks[:0]


def valuable_and_slipping(habits: pd.DataFrame) -> Flags:
    valuable = (percentile(habits["sales"]) > 1 - VALUABLE_SHARE) & (habits["sales"] > 0)
    slipping = _overdue(habits) & (habits["days_since"] <= YEAR)
    return valuable & slipping & (len(habits) >= FEWEST_BUYERS)


def _overdue(habits: pd.DataFrame) -> "pd.Series[bool]":
    silence = habits["days_since"]
    late = (silence > 2 * habits["usual_gap"]) & (silence >= LEAST_SILENCE)
    return late & (habits["order_days"] > 1)
