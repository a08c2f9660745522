"""Which offer each household takes when every offer has a threshold to clear.

Arrays of worth have a line for each offer here, which keeps every pass contiguous.
"""

import numpy as np

from planner.common.arrays import Floats, Ints

NOBODY = -1
_BLOCK = 8192
"""Households at a time: few enough to stay in the processor's cache."""


def choose(worth: Floats, thresholds: Floats) -> Ints:
    """The offer that clears its threshold by most, or NOBODY."""
    best = np.zeros(worth.shape[1])
    chosen = np.full(worth.shape[1], NOBODY)
    for offer, threshold in enumerate(thresholds):
        surplus = worth[offer] - threshold
        chosen += (surplus > best) * (offer - chosen)
        np.maximum(best, surplus, out=best)
    return chosen


def count(chosen: Ints, offers: int) -> Ints:
    return np.bincount(chosen + 1, minlength=offers + 1)[1:]


class Uptake:
    """Answers for any thresholds. Each answer is kept, as a plan that others can be mixed from."""

    def __init__(self, worth: Floats, weight: float = 1.0) -> None:
        """In a sample, `weight` is how many households each one stands for."""
        self.worth = worth
        self.households = worth.shape[1] * weight
        self._weight = weight
        self.plans: list[list[float]] = [[0.0] * (len(worth) + 1)]
        """Each is the count of every offer, then the total worth."""

    def surplus(self, thresholds: Floats) -> float:
        """The sum of what each household's best offer clears its threshold by."""
        total, counts = 0.0, [0.0] * len(thresholds)
        for start in range(0, self.worth.shape[1], _BLOCK):
            surplus = self.worth[:, start : start + _BLOCK] - thresholds[:, None]
            best = surplus.max(axis=0, initial=0.0)
            total += float(best.sum())
            waiting = best > 0
            for offer, takes in enumerate(surplus == best):
                takes &= waiting
                waiting ^= takes
                counts[offer] += int(np.count_nonzero(takes))
        self.plans.append([self._weight * x for x in (*counts, total + float(thresholds @ counts))])
        return self._weight * total
