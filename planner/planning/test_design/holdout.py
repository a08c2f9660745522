"""Who is left uncontacted, so that the campaign can be measured."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_BLOCK = 10


def draw(
    households: NDArray[np.int64], share: float | NDArray[np.float64], seed: int
) -> NDArray[np.bool_]:
    """Hold out each household with chance `share`, given each person's household in rank order.

    Lots are drawn systematically along the ranking, shuffled within blocks of ten neighbours, so
    the two groups are alike and the share holds at whatever depth the list is cut.
    """
    place, distinct = pd.factorize(households)
    chance = np.empty(len(distinct))
    chance[place] = share
    random = np.random.default_rng(seed)
    start, blocks = random.random(), -(-len(distinct) // _BLOCK)
    order = random.permuted(np.arange(blocks * _BLOCK).reshape(blocks, _BLOCK), axis=1).ravel()
    order = order[order < len(distinct)]
    held = np.empty(len(distinct), bool)
    held[order] = np.diff(np.floor(start + np.cumsum(chance[order])), prepend=0) > 0
    return held[place]


def by_household(households: NDArray[np.int64], values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each person takes the value of the first of their household, since they share one lot."""
    return pd.Series(values).groupby(households).transform("first").to_numpy()
