"""One offer's part in a finished test, boiled down to two like groups in each cell."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.domain.offer import Offer
from planner.planning.effect import lift
from planner.planning.effect.pooling import cells
from planner.planning.effect.pooling.cells import Cells
from planner.planning.effect.pooling.spending import Spending

_YEAR = 365


@dataclass(frozen=True)
class Trial:
    """Arrays have a column for each cell that had both groups; where there are two rows, the
    held out come first."""

    test: int
    key: int
    """Identifies the offer, whatever it is called later."""
    offer: Offer
    """As it was sent."""
    age: int
    """Days since the test ended."""
    cell: Cells
    size: Floats
    """The number of equally weighted people who would tell as much."""
    rate: Floats
    """The share who ordered."""
    p_without: Floats
    p_early: Floats
    assumed: Floats
    """The log of the lift that was assumed, were there any."""
    order_value: Floats
    spending: Spending

    @classmethod
    def of(cls, test: int, key: int, offer: Offer, contacts: pd.DataFrame, age: int = 0) -> Trial:
        """`contacts` has the columns of a `Contact`, `bought`, and `sales` before discounts."""
        sent, p_without, p_early, centre, value, bought, sales, days_since = (
            contacts[name].to_numpy(float)
            for name in (
                *("probability", "p_without", "p_early", "centre"),
                *("order_value", "bought", "sales", "days_since"),
            )
        )
        held, cell = contacts["held_out"].to_numpy(bool), cells.of(p_early, days_since)
        # Overlap weights: each counts by the chance of having been in the other group. That makes
        # the groups alike, however unequal the lots, and no weight is above 1.
        weight = np.where(held, sent, 1 - sent) * ((sent > 0) & (sent < 1))
        group = cell + cells.COUNT * ~held

        def total(values: Floats) -> Floats:
            return np.bincount(group, values, 2 * cells.COUNT).astype(np.float64).reshape(2, -1)

        both = np.logical_and(*(total(weight) > 0))
        weights = total(weight)[:, both]

        def mean(values: Floats) -> Floats:
            return np.asarray(total(weight * values)[:, both] / weights)

        return cls(
            test,
            key,
            offer,
            age,
            np.flatnonzero(both),
            weights**2 / total(weight**2)[:, both],
            mean(bought),
            mean(p_without),
            mean(p_early),
            mean(log_assumed(centre))[1],
            mean(value)[1],
            Spending.of(cell, held, weight * both[cell], p_early, value, bought, sales),
        )

    @property
    def freshness(self) -> float:
        """Customers change, so after its first year a test counts half as much with each year.
        An offer that once failed is therefore tried again in the end."""
        return float(0.5 ** max(self.age / _YEAR - 1, 0))


def log_assumed(centre: Floats) -> Floats:
    """The log of the mean lift of a contact that has an effect."""
    return np.log((centre - lift.NO_EFFECT) / (1 - lift.NO_EFFECT))
