"""Kinds of trip, found from what the baskets hold and named for it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from planner.common.arrays import Floats
from planner.insights.clustering import find_clusters, sample
from planner.insights.trips.baskets import Baskets

_MOST_KINDS = 8
_DEPARTMENTS_USED = 40
_SIZE_WEIGHT = 0.3
"""Makes a basket of a hundred items as unlike one of a single item as another department is."""
_LEADS, _JOINS, _PAIR_LEADS = 0.5, 0.25, 0.6
_BIG_FROM = 5


def discover(baskets: Baskets) -> tuple[NDArray[np.object_], bool]:
    """Each basket's kind ("" if none), and whether the kinds are distinct."""
    kinds = np.full(len(baskets), "", dtype=object)
    known = np.flatnonzero(baskets.totals["departments"] > 0)
    rows = known[sample(len(known))]
    points = _points(baskets, rows)
    clusters = find_clusters(points, _MOST_KINDS)
    if clusters is None:
        return kinds, False
    nearest, items = clusters.nearest(points), baskets.totals["items"].to_numpy()[rows]
    # Clusters that no words tell apart share a name, and so become one kind.
    names = [
        _size(np.median(items[members]), np.median(items))
        + _contents((points[members, :-1] ** 2).mean(axis=0), baskets.departments)
        for members in (nearest == cluster for cluster in range(len(clusters.centres)))
    ]
    if len(set(names)) < 2:
        return kinds, False
    for batch in baskets.batches():
        kinds[batch] = np.array(names, dtype=object)[clusters.nearest(_points(baskets, batch))]
    kinds[baskets.totals["departments"].to_numpy() == 0] = ""
    return kinds, clusters.distinct


def _points(baskets: Baskets, rows: NDArray[np.intp]) -> Floats:
    """The roots of each department's share (Hellinger's distance), then the basket's size."""
    used = list(range(min(len(baskets.departments), _DEPARTMENTS_USED)))
    counts, items = baskets.counts(rows, used), baskets.totals["items"].to_numpy()[rows]
    # Logs keep goods sold by the gram or the litre from drowning the rest.
    weights, others = np.log1p(counts), np.log1p((items - counts.sum(axis=1)).clip(0))
    whole = np.maximum(weights.sum(axis=1) + others, 1e-9)
    return np.column_stack(
        [np.sqrt(weights / whole[:, None]), _SIZE_WEIGHT * np.log(items.clip(1, 100))]
    )


def _size(items: float, usual: float) -> str:
    if items >= max(2 * usual, _BIG_FROM):
        return "big "
    return "small " if usual >= _BIG_FROM and items <= usual / 2 else ""


def _contents(shares: Floats, departments: Sequence[str]) -> str:
    top = np.argsort(-shares, kind="stable")[:2]
    # A comma would split the name in an audience's filter.
    names = [" ".join(departments[place].replace(",", " ").split()) for place in top]
    if len(top) == 2 and shares[top[1]] >= _JOINS and shares[top].sum() >= _PAIR_LEADS:
        return " and ".join(sorted(names))
    if shares[top[0]] >= _LEADS:
        return names[0]
    return f"mixed with {names[0]}" if shares[top[0]] >= _JOINS else "mixed"
