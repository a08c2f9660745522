"""Branch and bound over the size of each offer's run."""

import heapq
import math
from collections.abc import Sequence
from itertools import count as serial_numbers

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.planning.assignment.branching import WHOLE, by_fraction, by_tier
from planner.planning.assignment.exchange import settle
from planner.planning.assignment.presolve import branch_on_sample
from planner.planning.assignment.price_tiers import UNUSED, PriceTier, PriceTiers, total_cash
from planner.planning.assignment.relaxation import Relaxation
from planner.planning.assignment.uptake import NOBODY, Uptake, count

CLOSE_ENOUGH = 5e-4
"""A branch that cannot beat the best plan by this share is left."""

_PRECISIONS = (2e-2, 2e-3, 1e-4)
"""Most branches are split or left long before their bound is precise."""
_MOST_BRANCHES = 2000
_MOST_ROWS_PRICED = 400_000_000
_DIVES = 3


class Search:
    """After `run`, holds the best plan found, its profit, and a bound on every other plan."""

    def __init__(
        self, worth: Floats, offers: Sequence[Offer], tiers: tuple[PriceTiers, ...], budget: float
    ) -> None:
        self.chosen = np.full(worth.shape[1], NOBODY)
        self.profit = 0.0
        self.bound = 0.0
        self._worth = worth
        self._offers = offers
        self._tiers = tiers
        self._budget = budget
        self._uptake = Uptake(worth)
        self._scale = self._uptake.surplus(np.zeros(len(offers)))
        self._tried: set[tuple[PriceTier, ...]] = set()

    def run(self) -> None:
        if self._scale <= 0:
            return
        prices = np.array([options[-1].price for options in self._tiers])
        root = Relaxation(self._uptake, self._tiers, self._budget, prices, self._scale)
        serial = serial_numbers()
        queue = sorted(
            (-node.bound, next(serial), 0, node) for node in branch_on_sample(root, self._uptake)
        )
        branches = 0
        while queue and -queue[0][0] > self._beaten_at:
            rows_priced = len(self._uptake.plans) * self._worth.shape[1]
            if branches > _MOST_BRANCHES or rows_priced > _MOST_ROWS_PRICED:
                for *_, node in heapq.nsmallest(_DIVES, queue):
                    self._dive(node)
                break
            key, _, stage, node = heapq.heappop(queue)
            node.tighten(_PRECISIONS[stage], self._beaten_at)
            bound = min(-key, node.bound)
            halves = by_tier(node) if bound > self._beaten_at else []
            if not halves and bound > self._beaten_at:
                if stage + 1 < len(_PRECISIONS):
                    heapq.heappush(queue, (-bound, next(serial), stage + 1, node))
                    continue
                self._try(node)
                halves = by_fraction(node) if bound > self._beaten_at else []
            if not halves:
                self.bound = max(self.bound, bound)
            for half in halves:
                branches += 1
                heapq.heappush(queue, (-bound, next(serial), 0, half))
        self.bound = max(self.bound, self.profit, -queue[0][0] if queue else 0.0)

    @property
    def _beaten_at(self) -> float:
        return self.profit * (1 + CLOSE_ENOUGH) + 1e-9 * self._scale

    def _dive(self, node: Relaxation) -> None:
        """Out of effort: follow the better branch down to a plan."""
        while True:
            node.tighten(_PRECISIONS[-1], self._beaten_at)
            if node.bound <= self._beaten_at:
                return
            halves = by_tier(node)
            if not halves:
                self._try(node)
                return
            for half in halves:
                half.tighten(_PRECISIONS[1], self._beaten_at)
            node = max(halves, key=lambda half: half.bound)

    def _try(self, node: Relaxation) -> None:
        """Make a real plan from a branch's fractional runs."""
        sizes = [math.floor(size + WHOLE) for size in node.counts]
        if node.cash.sum() < self._budget * (1 - 1e-9) and self._try_freely(sizes, node.thresholds):
            return
        for offer in np.argsort(sizes - node.counts, kind="stable"):
            more = [size + (j == offer) for j, size in enumerate(sizes)]
            if node.counts[offer] - sizes[offer] > WHOLE and self._allows(more):
                sizes = more
        runs = tuple(
            run._replace(least=size, most=size) if run.price else run
            for run, size in zip(self._runs(sizes), sizes, strict=True)
        )
        if runs not in self._tried:
            self._tried.add(runs)
            self._keep(settle(self._worth, runs, node.thresholds))

    def _try_freely(self, sizes: Sequence[int], thresholds: Floats) -> bool:
        """With money to spare, each run finds its own size. False if that overspends after all."""
        runs = self._runs(sizes)
        while runs not in self._tried:
            self._tried.add(runs)
            chosen = settle(self._worth, runs, thresholds)
            if not self._keep(chosen):
                return False
            settled, runs = runs, self._runs(count(chosen, len(runs)).tolist())
            if runs == settled:
                return True
        return False

    def _runs(self, sizes: Sequence[int]) -> tuple[PriceTier, ...]:
        """Each size's tier, open at the top since a longer run is never dearer per contact."""
        return tuple(
            next(
                (
                    t._replace(most=tiers[-1].most)
                    for t in tiers
                    if t.least <= size <= t.most and t.most
                ),
                UNUSED,
            )
            for tiers, size in zip(self._tiers, sizes, strict=True)
        )

    def _allows(self, sizes: Sequence[int]) -> bool:
        return total_cash(self._offers, sizes) <= self._budget and all(
            any(tier.least <= size <= tier.most for tier in tiers)
            for tiers, size in zip(self._tiers, sizes, strict=True)
        )

    def _keep(self, chosen: Ints) -> bool:
        """Whether the plan is within every limit. The best of those is kept."""
        sizes = count(chosen, len(self._offers)).tolist()
        if not self._allows(sizes):
            return False
        rows = np.flatnonzero(chosen != NOBODY)
        profit = float(self._worth[chosen[rows], rows].sum()) - total_cash(self._offers, sizes)
        if profit > self.profit + 1e-13 * self._scale:
            self.chosen, self.profit = chosen, profit
        return True
