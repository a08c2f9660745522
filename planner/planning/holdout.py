"""Who is left uncontacted, so that the campaign can be measured."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_BLOCK = 10


def draw(households: NDArray[np.int64], share: float, seed: int) -> NDArray[np.bool_]:
    """Hold out each household with chance `share`, given each person's household in rank order.

    The draw is made within blocks of ten neighbours in the ranking, so the two groups are alike
    and the share holds at whatever depth the list is cut.
    """
    place, distinct = pd.factorize(households)
    blocks = -(-len(distinct) // _BLOCK)
    random = np.random.default_rng(seed)
    held_so_far = np.floor(share * _BLOCK * np.arange(blocks + 1) + random.random())
    lots = random.permuted(np.tile(np.arange(_BLOCK), (blocks, 1)), axis=1)
    held: NDArray[np.bool_] = (lots < np.diff(held_so_far)[:, None]).ravel()[place]
    return held
