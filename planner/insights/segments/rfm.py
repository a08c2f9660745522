"""Recency, frequency and spend, scored in fifths."""

import numpy as np
import pandas as pd

from planner.insights.segments.habits import percentile
from planner.insights.segments.results import FEWEST_BUYERS

NO_ORDERS = "no orders"
SEGMENTS = {
    "champions": "recent, and order and spend the most",
    "loyal": "good buyers, fairly recent",
    "new": "one order, lately",
    "promising": "back lately, but spend little",
    "occasional": "not recent, not long gone",
    "at risk": "good buyers, but long ago",
    "lapsed": "bought little, long ago",
    NO_ORDERS: "listed, with no order yet",
}


def rfm_scores(habits: pd.DataFrame) -> pd.DataFrame:
    """`r`, `f` and `m` from 1 to 5; no rows where buyers are too few or all alike."""
    measures = {"r": -habits["days_since"], "f": habits["orders"], "m": habits["sales"]}
    scores = pd.DataFrame(
        {name: (percentile(values) * 5).astype(int) + 1 for name, values in measures.items()}
    )
    return scores if len(scores) >= FEWEST_BUYERS and scores.nunique().max() > 1 else scores[:0]


def rfm_segments(scores: pd.DataFrame, habits: pd.DataFrame) -> "pd.Series[str]":
    recency, worth = scores["r"], (scores["f"] + scores["m"]) / 2
    # Where most buy once, one order earns a middling frequency score, and is still no loyalty.
    repeats = habits["orders"].reindex(scores.index) > 1
    first_match = {
        "champions": repeats & (recency >= 4) & (worth >= 4),
        "loyal": repeats & (recency >= 3) & (worth >= 3),
        "new": ~repeats & (recency >= 4),
        "promising": recency >= 4,
        "occasional": recency == 3,
        "at risk": repeats & (worth >= 3.5),
    }
    names = np.select(list(first_match.values()), list(first_match), "lapsed")
    return pd.Series(names, scores.index, dtype=str)


def heat_map(scores: pd.DataFrame) -> tuple[tuple[int, ...], ...]:
    if scores.empty:
        return ()
    cells = np.bincount((scores["r"] - 1) * 5 + scores["f"] - 1, minlength=25)
    return tuple(map(tuple, cells.reshape(5, 5).tolist()))
