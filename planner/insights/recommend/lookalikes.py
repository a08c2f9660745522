"""The customers whose purchases are most like some others'."""

import numpy as np
import pandas as pd
from sklearn.preprocessing import normalize

from planner.common.arrays import Ints
from planner.insights.recommend.history import History, strongest


def with_history(history: History, customers: Ints) -> Ints:
    rows = history.rows(customers)
    return customers[np.diff(history.ages.indptr)[rows] > 0]


def most_alike(history: History, examples: Ints, top: int) -> pd.DataFrame:
    """`customer`, `likeness` (a cosine) and the `product` that adds most to it, best first.

    Rare products count for more. Several examples stand for what they buy more than other people
    do (Rocchio's method), or any large group would just look like the best sellers.
    """
    vectors = history.weighted()
    rarity = np.log1p(len(history.buyers) / vectors.sum(axis=0).clip(1))
    vectors.data *= rarity[vectors.indices]
    vectors, sizes = normalize(vectors), np.diff(vectors.indptr)

    own = history.rows(examples)
    others = np.append(history.buyers > 0, False) & (sizes > 0)
    others[own] = False
    profile = vectors[own].sum(axis=0) / len(own)
    if len(own) > 1:
        profile -= (others @ vectors) / max(others.sum(), 1)
    likeness = np.where(others, vectors @ profile / max(np.linalg.norm(profile), 1e-6), 0)
    best = np.argsort(-likeness, kind="stable")[:top]
    best = best[likeness[best] > 1e-6]
    found = vectors[best]
    product = strongest(found, found.data * profile[found.indices])
    return pd.DataFrame(
        {"customer": history.buyers[best], "likeness": likeness[best], "product": product}
    )
