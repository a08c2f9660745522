"""An upper bound on profit, from putting a price on the limits that households share.

For any thresholds b and any price λ >= 0 on the budget, no plan earns more than

    surplus(b) + λ·budget + Σ_j max over runs c of (b_j·c − (1 + λ)·cash_j(c)).

Column generation looks for the lowest such bound, with the thresholds held in a moving box so that
they do not swing. The bound comes from this formula, so it is true wherever the search stops.
"""

import math

import numpy as np

from planner.common.arrays import Floats
from planner.planning.assignment.price_tiers import PriceTiers
from planner.planning.assignment.simplex import Simplex
from planner.planning.assignment.uptake import Uptake

_MOST_STEPS = 300


class Relaxation:
    """The problem with runs that may be fractions, and mixtures of tiers."""

    def __init__(
        self,
        uptake: Uptake,
        tiers: tuple[PriceTiers, ...],
        budget: float,
        thresholds: Floats,
        scale: float,
    ) -> None:
        """`thresholds` is where to start, and `scale` the rough size of the total worth."""
        self.tiers = tiers
        self.budget = budget
        self.thresholds = thresholds
        self.bound = math.inf
        self.counts = self.cash = np.zeros(len(tiers))
        self._uptake = uptake
        self._scale = scale
        self._unit = uptake.households
        self._reach = 0.1 * scale / uptake.households
        ends = [
            (offer, size, tier.cash(size))
            for offer, options in enumerate(tiers)
            for tier in options
            for size in sorted({tier.least, tier.most})
        ]
        owner, self._size, self._cost = np.array(ends).T
        self._owner = owner.astype(int)
        self._firsts = np.searchsorted(self._owner, range(len(tiers)))
        self._purse = min(budget, float(self._cost.sum()) + 1)
        self._money_price = 0.0
        self._master: Simplex | None = None

    def narrowed(self, tiers: tuple[PriceTiers, ...]) -> "Relaxation":
        return Relaxation(self._uptake, tiers, self.budget, self.thresholds, self._scale)

    def carried_to(self, uptake: Uptake) -> "Relaxation":
        """For other households, with their bound at the prices found so far."""
        other = Relaxation(uptake, self.tiers, self.budget, self.thresholds, self._scale)
        other.bound = other._bound_at(self.thresholds, self._money_price)
        other._reach /= 10
        return other

    def tighten(self, precision: float, beaten_at: float) -> None:
        """Lower the bound to within this share of its least, or until it is of no interest."""
        k = len(self.tiers)
        master = self._master = self._master or self._build()
        per_threshold = self._scale / self._unit
        for _ in range(_MOST_STEPS):
            master.gains[:k] = (self.thresholds - self._reach) / per_threshold
            master.gains[k : 2 * k] = -(self.thresholds + self._reach) / per_threshold
            weights, prices = master.solve()
            boxed = weights[: 2 * k].max() > 1e-10
            hoped = float(weights.dot(master.gains)) * self._scale
            if self.bound - hoped <= precision * abs(hoped) + 1e-10 * self._scale:
                if not boxed:
                    break
                self._reach *= 4
                continue
            thresholds = prices[:k] * per_threshold
            money_price = max(0.0, prices[-1]) * self._scale / self._purse
            bound = self._bound_at(thresholds, money_price)
            if bound < self.bound:
                if boxed and self.bound - bound > 0.5 * (self.bound - hoped):
                    self._reach *= 2
                self.bound, self.thresholds, self._money_price = bound, thresholds, money_price
            else:
                self._reach *= 0.7
            if self.bound <= beaten_at:
                return
            *counts, worth = self._uptake.plans[-1]
            column = [size / self._unit for size in counts] + [0.0] * k + [1.0, 0.0]
            master.add(np.array(column), worth / self._scale)
        runs = weights[2 * k + 1 : 2 * k + 1 + len(self._size)]
        self.counts = np.add.reduceat(runs * self._size, self._firsts)
        self.cash = np.add.reduceat(runs * self._cost, self._firsts)

    def _bound_at(self, thresholds: Floats, money_price: float) -> float:
        margins = thresholds[self._owner] * self._size - (1 + money_price) * self._cost
        runs = np.maximum.reduceat(margins, self._firsts).sum()
        return float(self._uptake.surplus(thresholds) + money_price * self._purse + runs)

    def _build(self) -> Simplex:
        """Rows: each offer's contacts match its run; each has one run; one plan; the budget.

        Columns: the two walls of the box, money left over, the ends of the tiers, the plans.
        """
        k, owner = len(self.tiers), self._owner
        plans = np.array(self._uptake.plans)
        ends = 2 * k + 1 + np.arange(len(owner))
        empty_plan = int(ends[-1]) + 1
        columns = np.zeros((empty_plan + len(plans), 2 * k + 2))
        # Contacts can be bought at the top of the box, and sold at the bottom.
        columns[:k, :k] = -np.eye(k)
        columns[k : 2 * k, :k] = np.eye(k)
        columns[2 * k, -1] = 1
        columns[ends, owner] = -self._size / self._unit
        columns[ends, k + owner] = 1
        columns[ends, -1] = self._cost / self._purse
        columns[empty_plan:, :k] = plans[:, :k] / self._unit
        columns[empty_plan:, -2] = 1
        gains = np.concatenate((np.zeros(2 * k + 1), -self._cost, plans[:, k])) / self._scale
        cheapest = [int(ends[np.where(owner == j, self._cost, np.inf).argmin()]) for j in range(k)]
        target = np.concatenate((np.zeros(k), np.ones(k + 2)))
        return Simplex(columns, gains, target, [*range(k, 2 * k), *cheapest, empty_plan, 2 * k])
