"""One offer: the best run is some number of the best households, so every size is tried."""

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.planning.assignment.price_tiers import PriceTiers
from planner.planning.assignment.uptake import NOBODY


def best_run(worth: Floats, offer: Offer, tiers: PriceTiers) -> tuple[Ints, float]:
    """Each household's offer, and the profit. Ties go to the shorter run and the earlier row."""
    ranked = np.sort(worth)[::-1][: tiers[-1].most]
    size, profit = 0, 0.0
    for tier in tiers:
        # Summed net of the price, so that a household that only breaks even adds exactly nothing.
        gains = np.concatenate(([0.0], np.cumsum(ranked[: tier.most] - tier.price)))
        best = tier.least + int(gains[tier.least :].argmax())
        total = float(ranked[:best].sum())
        if total - offer.cash(best) > profit + 1e-13 * abs(total):
            size, profit = best, total - offer.cash(best)
    chosen = np.full(len(worth), NOBODY)
    if size:
        above = worth > ranked[size - 1]
        chosen[above] = 0
        chosen[np.flatnonzero(worth == ranked[size - 1])[: size - above.sum()]] = 0
    return chosen, profit
