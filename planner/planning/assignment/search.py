"""Branch and bound over the size of each offer's run."""

import heapq
import math
from collections.abc import Sequence
from itertools import count as serial_numbers

import numpy as np

from planner.planning.assignment.demand import NOBODY, Demand, Floats, Ints, count
from planner.planning.assignment.exchange import settle
from planner.planning.assignment.relaxation import Relaxation
from planner.planning.assignment.tiers import UNUSED, Tier, Tiers, split, total_cash
from planner.planning.offer import Offer

CLOSE_ENOUGH = 5e-4
"""A branch that cannot beat the best plan by this share is left."""

_PRECISIONS = (2e-2, 2e-3, 1e-4)
"""Most branches are split or left long before their bound is precise."""
_MOST_BRANCHES = 2000
_MOST_ROWS_PRICED = 400_000_000
_WHOLE = 1e-6


class Search:
    def __init__(
        self, worth: Floats, offers: Sequence[Offer], tiers: tuple[Tiers, ...], budget: float
    ) -> None:
        self.chosen = np.full(worth.shape[1], NOBODY)
        self.profit = 0.0
        self.bound = 0.0
        self._worth = worth
        self._offers = offers
        self._tiers = tiers
        self._budget = budget
        self._demand = Demand(worth)
        self._scale = self._demand.surplus(np.zeros(len(offers)))
        self._tried: set[tuple[Tier, ...]] = set()

    def run(self) -> None:
        if self._scale <= 0:
            return
        prices = np.array([options[-1].price for options in self._tiers])
        root = Relaxation(self._demand, self._tiers, self._budget, prices, self._scale)
        serial = serial_numbers()
        queue = [(-math.inf, next(serial), 0, root)]
        branches = 0
        while queue and -queue[0][0] > self._beaten_at:
            rows_priced = len(self._demand.plans) * self._worth.shape[1]
            if branches > _MOST_BRANCHES or rows_priced > _MOST_ROWS_PRICED:
                self._dive(queue[0][-1])
                break
            key, _, stage, node = heapq.heappop(queue)
            node.tighten(_PRECISIONS[stage], self._beaten_at)
            bound = min(-key, node.bound)
            children = None if bound <= self._beaten_at else self._by_tier(node)
            if children is None and bound > self._beaten_at:
                if stage + 1 < len(_PRECISIONS):
                    heapq.heappush(queue, (-bound, next(serial), stage + 1, node))
                    continue
                self._try(node)
                children = None if bound <= self._beaten_at else self._by_fraction(node)
            if children is None:
                self.bound = max(self.bound, bound)
            for child in children or ():
                branches += 1
                heapq.heappush(queue, (-bound, next(serial), 0, child))
        self.bound = max(self.bound, self.profit, -queue[0][0] if queue else 0.0)

    @property
    def _beaten_at(self) -> float:
        return self.profit * (1 + CLOSE_ENOUGH) + 1e-9 * self._scale

    def _dive(self, node: Relaxation) -> None:
        """Out of effort: follow the better branch down to a plan."""
        while True:
            node.tighten(_PRECISIONS[-1], 0.0)
            if node.bound <= 0:
                return
            children = self._by_tier(node)
            if not children:
                self._try(node)
                return
            for child in children:
                child.tighten(_PRECISIONS[1], 0.0)
            node = max(children, key=lambda child: child.bound)

    def _by_tier(self, node: Relaxation) -> list[Relaxation] | None:
        """Split the offer whose cost is most understated by mixing tiers, if there is one."""
        errors = []
        for offer, (tiers, size) in enumerate(zip(node.tiers, node.counts, strict=True)):
            if len(tiers) == 1:
                continue
            at = next((i for i, t in enumerate(tiers) if size <= t.most + _WHOLE), len(tiers) - 1)
            error = tiers[at].cash(max(size, tiers[at].least)) - node.cash[offer]
            if at and size < tiers[at].least - _WHOLE:
                errors.append((abs(error), offer, tiers[at - 1].most))
            elif error > 1e-9 * (1 + node.cash[offer]):
                errors.append((error, offer, tiers[min(at, len(tiers) - 2)].most))
        return self._split(node, *max(errors)[1:]) if errors else None

    def _by_fraction(self, node: Relaxation) -> list[Relaxation] | None:
        """Split a run that is not a whole number, the dearest first, if there is one."""
        fractions = [
            (abs(size - round(size)) * (tiers[-1].price + 1e-9), offer, math.floor(size))
            for offer, (tiers, size) in enumerate(zip(node.tiers, node.counts, strict=True))
            if abs(size - round(size)) > _WHOLE and tiers[0].least < size < tiers[-1].most
        ]
        return self._split(node, *max(fractions)[1:]) if fractions else None

    def _split(self, node: Relaxation, offer: int, at: int) -> list[Relaxation]:
        children = []
        for half in split(node.tiers[offer], at):
            tiers = (*node.tiers[:offer], half, *node.tiers[offer + 1 :])
            cheapest = sum(min(tier.cash(tier.least) for tier in options) for options in tiers)
            if cheapest <= self._budget:
                children.append(
                    Relaxation(self._demand, tiers, self._budget, node.bars, self._scale)
                )
        return children

    def _try(self, node: Relaxation) -> None:
        """Make a real plan from a branch's fractional runs."""
        sizes = [math.floor(size + _WHOLE) for size in node.counts]
        if node.cash.sum() < self._budget * (1 - 1e-9) and self._try_freely(sizes, node.bars):
            return
        for offer in np.argsort(sizes - node.counts, kind="stable"):
            more = [size + (j == offer) for j, size in enumerate(sizes)]
            if node.counts[offer] - sizes[offer] > _WHOLE and self._allows(more):
                sizes = more
        runs = tuple(
            run._replace(least=size, most=size) if run.price else run
            for run, size in zip(self._runs(sizes), sizes, strict=True)
        )
        if runs not in self._tried:
            self._tried.add(runs)
            self._keep(settle(self._worth, runs, node.bars))

    def _try_freely(self, sizes: Sequence[int], bars: Floats) -> bool:
        """With money to spare, each run finds its own size. False if that overspends after all."""
        runs = self._runs(sizes)
        while runs not in self._tried:
            self._tried.add(runs)
            chosen = settle(self._worth, runs, bars)
            if not self._keep(chosen):
                return False
            settled, runs = runs, self._runs(count(chosen, len(runs)).tolist())
            if runs == settled:
                return True
        return False

    def _runs(self, sizes: Sequence[int]) -> tuple[Tier, ...]:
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
