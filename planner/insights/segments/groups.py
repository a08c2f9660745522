"""Clusters of buyers who behave alike, each named for what sets it apart."""

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.insights.clustering import FEWEST_POINTS, find_clusters, sample

_MOST_GROUPS = 6
_WORDS = (
    ("recent", "long-absent"),
    ("infrequent", "frequent"),
    ("small-order", "big-order"),
    ("full-price", "discount"),
    ("", "refund-prone"),
)
"""For the low and the high end of each of `_points`' columns."""
_LEAST_SCALE = 0.3
"""Keeps a trifling difference, such as a few cents, from being stretched into a large one."""
_STANDS_OUT = 0.5


def behavioural_groups(habits: pd.DataFrame) -> tuple["pd.Series[str]", bool]:
    """Each buyer's group, with no rows if there are none; and whether the groups are distinct."""
    nobody = pd.Series("", habits.index[:0], dtype=str)
    if len(habits) < FEWEST_POINTS:
        return nobody, False
    points = _points(habits)
    clusters = find_clusters(points[sample(len(points))], _MOST_GROUPS)
    if clusters is None:
        return nobody, False
    # Clusters that no words tell apart share a name, and so become one group.
    names = np.array([_name(centre) for centre in clusters.centres], dtype=object)
    if len(set(names)) < 2:
        return nobody, False
    return pd.Series(names[clusters.nearest(points)], habits.index, dtype=str), clusters.distinct


def _points(habits: pd.DataFrame) -> Floats:
    raw = np.column_stack(
        [
            np.log(habits["days_since"] + 30),
            np.log(habits["orders"]),
            np.log1p(habits["order_value"]),
            habits["discounted"],
            habits["returned"],
        ]
    )
    scaled = (raw - raw.mean(axis=0)) / np.maximum(raw.std(axis=0), _LEAST_SCALE)
    return np.asarray(scaled.clip(-3, 3))


def _name(centre: Floats) -> str:
    words = [pair[int(value > 0)] for pair, value in zip(_WORDS, centre, strict=True)]
    marked = [p for p in np.argsort(-np.abs(centre)) if words[p] and abs(centre[p]) >= _STANDS_OUT]
    return f"{' '.join(words[place] for place in sorted(marked[:2])) or 'typical'} buyers"
