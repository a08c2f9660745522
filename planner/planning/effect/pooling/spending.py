"""What a contact makes buyers spend beyond one usual order, as a share of their usual spend."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from planner.common.arrays import Floats
from planner.planning.effect.pooling import cells
from planner.planning.effect.pooling.cells import Cells

_SPREAD = 0.05
_NO_CHANGE = 0.7
"""With `_SPREAD`, the prior: most likely nothing, and otherwise a few percent either way."""
_LARGEST = 4
"""Times the spend that is usual for such a buyer. More counts as this much."""
_LEAST_VARIANCE = 0.25
"""Of a buyer's spend, in usual orders. A few buyers may be alike by chance."""


@dataclass(frozen=True)
class Spending:
    """A normal likelihood of that share."""

    precision: float
    pull: float
    """The estimate times the precision."""

    @classmethod
    def of(
        cls,
        cell: Cells,
        held: NDArray[np.bool_],
        weight: Floats,
        p_early: Floats,
        order_value: Floats,
        bought: Floats,
        sales: Floats,
    ) -> Spending:
        """Those with any `weight` are in a cell that has both groups."""
        buyers = np.flatnonzero((bought > 0) & (order_value > 0) & (weight > 0))
        spent = np.maximum(sales[buyers] / order_value[buyers], 0)
        beyond = np.zeros(len(cell))
        for each in np.unique(cell[buyers]):
            here = cell[buyers] == each
            ranked = np.sort(spent[here])
            usual = max(ranked[(len(ranked) - 1) // 2], 1) if len(ranked) > 2 else 1
            beyond[buyers[here]] = np.minimum(spent[here], _LARGEST * usual) - 1

        group = cell + cells.COUNT * ~held

        def total(values: Floats) -> Floats:
            return np.bincount(group, values, 2 * cells.COUNT).astype(np.float64).reshape(2, -1)

        weights = total(weight)
        both = (weights > 0).all(axis=0)

        def mean(values: Floats) -> Floats:
            return np.asarray(total(weight * values)[:, both] / weights[:, both])

        size, groups = 1 / (mean(weight) / weights[:, both]), mean(beyond)
        orders = mean(usual_orders(p_early))[1]
        spread = np.average(mean(beyond**2) - groups**2, axis=0, weights=size) if both.any() else 0
        variance = np.maximum(spread, _LEAST_VARIANCE * orders + 1e-9) * (1 / size).sum(axis=0)
        difference = groups[1] - groups[0]
        return cls(float((orders**2 / variance).sum()), float(orders / variance @ difference))


def usual_orders(p_early: Floats) -> Floats:
    """How many orders that chance of at least one implies, while the lift acts."""
    return -np.log1p(-np.minimum(p_early, 0.99))


def share(evidence: Iterable[tuple[Spending, float]]) -> float:
    """The posterior mean, from tests and how much each counts."""
    precision, pull = 0.0, 0.0
    for spending, weight in evidence:
        precision, pull = precision + weight * spending.precision, pull + weight * spending.pull
    variance = 1 / (precision + _SPREAD**-2)
    log_odds = np.log((1 - _NO_CHANGE) / _NO_CHANGE * np.sqrt(variance) / _SPREAD)
    return float(expit(log_odds + pull**2 * variance / 2) * pull * variance)
