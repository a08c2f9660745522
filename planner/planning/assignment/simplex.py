"""A linear programme of a few rows that gains a column between solves.

A call to scipy's HiGHS starts afresh and takes milliseconds. Going on from the last basis takes a
pivot or two.
"""

import numpy as np

from planner.common.arrays import Floats

_LEAST_GAIN = 1e-11
_LEAST_PIVOT = 1e-9
_MOST_PIVOTS = 400


class Simplex:
    """Maximises gains · x, with x · columns = target and x >= 0, from a feasible basis."""

    def __init__(self, columns: Floats, gains: Floats, target: Floats, basis: list[int]) -> None:
        self.columns = columns
        self.gains = gains
        self._target = target
        self._basis = np.array(basis)

    def add(self, column: Floats, gain: float) -> None:
        self.columns = np.concatenate((self.columns, column[None]))
        self.gains = np.concatenate((self.gains, (gain,)))

    def solve(self) -> tuple[Floats, Floats]:
        """The weight of each column, and the shadow price of each row."""
        basis, columns, gains = self._basis, self.columns, self.gains
        inverse = np.linalg.inv(columns[basis].T)
        least_gain = _LEAST_GAIN * max(1.0, float(np.abs(gains[basis]).max()))
        for _ in range(_MOST_PIVOTS):
            reduced = gains - columns.dot(gains[basis].dot(inverse))
            reduced[basis] = 0
            entering = reduced.argmax()
            if reduced[entering] <= least_gain:
                break
            direction = inverse.dot(columns[entering])
            leaving = _first_to_run_out(inverse.dot(self._target).tolist(), direction.tolist())
            if leaving is None:
                break
            line = inverse[leaving] / direction[leaving]
            inverse -= direction[:, None] * line
            inverse[leaving] = line
            basis[leaving] = entering
        weights = np.zeros(len(gains))
        weights[basis] = inverse.dot(self._target)
        return weights, gains[basis].dot(inverse)


def _first_to_run_out(levels: list[float], rates: list[float]) -> int | None:
    first, soonest = None, float("inf")
    least = _LEAST_PIVOT * max(1.0, *rates)
    for row, rate in enumerate(rates):
        # The nudge settles ties in favour of the largest pivot, which is the most accurate.
        if rate > least and (step := (max(levels[row], 0.0) + 1e-14) / rate) < soonest:
            first, soonest = row, step
    return first
