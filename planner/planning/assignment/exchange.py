"""The best households for each offer, given its price and the least and most that it may have.

This is a flow between k + 1 groups: the offers, and nobody. A plan is best when no cycle of moves
between groups gains. Households move in blocks that halve in size, so that a long run of ties
costs no more than a short one, and only those near a boundary are looked at.
"""

import math
from collections.abc import Sequence

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.planning.assignment.price_tiers import PriceTier
from planner.planning.assignment.uptake import choose

_FEW = 400
"""So few households that picking out the undecided ones saves nothing."""


def settle(worth: Floats, runs: Sequence[PriceTier], thresholds: Floats) -> Ints:
    """Each household's offer, starting from the thresholds. Runs out of reach stay short."""
    k, n = worth.shape
    net = np.zeros((k + 1, n))
    net[1:] = worth - np.array([run.price if run.most else np.inf for run in runs])[:, None]
    group = choose(worth, np.where([run.most for run in runs], thresholds, np.inf)) + 1
    least = np.array([0, *(run.least for run in runs)])
    most = np.array([n, *(run.most for run in runs)])
    largest = float(np.abs(net).max(where=np.isfinite(net), initial=0.0)) or 1.0
    # A household that only breaks even is left alone.
    net[1:] -= 1e-13 * largest
    block = 1
    while True:
        sizes = np.bincount(group, minlength=k + 1)
        astray = int(np.maximum(least - sizes, sizes - most).max())
        block = max(block, astray)
        depth = 4 * block + 24
        rows = _undecided(net, group, depth)
        near = group[rows]
        fixed = sizes - np.bincount(near, minlength=k + 1)
        moved = _Market(net.take(rows, axis=1), near, least - fixed, most - fixed, largest).clear(
            block
        )
        group[rows] = near
        # After so few moves, every group's cheapest leavers were still in view.
        if 2 * moved < depth or len(rows) == n:
            return group - 1
        block = max(1, moved)


def _undecided(net: Floats, group: Ints, depth: int) -> Ints:
    """For each pair of groups, the households that lose least by moving from one to the other."""
    if len(group) <= _FEW:
        return np.arange(len(group))
    near = np.zeros(len(group), dtype=bool)
    for source in range(len(net)):
        rows = np.flatnonzero(group == source)
        if len(rows) > depth:
            members = net.take(rows, axis=1)
            losses = members[source] - np.delete(members, source, axis=0)
            rows = rows[losses.argpartition(depth, axis=1)[:, :depth]]
        near[rows] = True
    return np.flatnonzero(near)


class _Market:
    """Moves households between groups, in place."""

    def __init__(self, net: Floats, group: Ints, least: Ints, most: Ints, largest: float) -> None:
        self._net = net
        self._group = group
        self._limits: list[tuple[int, int]] = list(zip(least.tolist(), most.tolist(), strict=True))
        # More than any chain of moves can gain, so that limits come before profit.
        self._fine = 4 * len(net) * largest
        self._noise = 4e-15 * largest
        self._queues = [self._queue(source) for source in range(len(net))]

    def clear(self, block: int) -> int:
        """Make every gainful move. Returns the most households that left any one group."""
        start = self._group.copy()
        size, streak = 1 << (block.bit_length() - 1), 0
        while size:
            if cycle := _gainful_cycle(self._losses(size), self._noise):
                self._move(cycle, size)
                streak += 1
                if streak > len(self._queues):
                    size, streak = size * 2, 0
            else:
                size, streak = size // 2, 0
        return int(np.bincount(start[start != self._group], minlength=1).max())

    def _queue(self, source: int) -> tuple[Ints, Floats]:
        """A group's members, and what each would lose by going to each group."""
        rows = (self._group == source).nonzero()[0]
        members = self._net.take(rows, axis=1)
        return rows, members[source] - members

    def _losses(self, size: int) -> list[list[float]]:
        """Per household, of a block's move. The last node is where groups grow and shrink."""
        table, shrinking = [], []
        for (rows, losses), (least, most) in zip(self._queues, self._limits, strict=True):
            held = len(rows)
            if held < size:
                line = [math.inf] * len(losses)
            elif size == 1:
                line = losses.min(axis=1).tolist()
            else:
                line = (np.partition(losses, size - 1)[:, :size].sum(axis=1) / size).tolist()
            fewer, now, more = (
                max(least - c, c - most, 0) for c in (held - size, held, held + size)
            )
            table.append([*line, self._fine * (more - now) / size])
            shrinking.append(self._fine * (fewer - now) / size)
        return [*table, [*shrinking, 0.0]]

    def _move(self, cycle: list[tuple[int, int]], size: int) -> None:
        hub = len(self._queues)
        moves = [move for move in cycle if hub not in move]
        for source, target in moves:
            rows, losses = self._queues[source]
            self._group[rows[losses[target].argpartition(size - 1)[:size]]] = target
        for changed in {node for move in moves for node in move}:
            self._queues[changed] = self._queue(changed)


def _gainful_cycle(losses: list[list[float]], noise: float) -> list[tuple[int, int]]:
    """By Bellman–Ford. Each step is charged for rounding, so that ties never go round for ever."""
    nodes = range(len(losses))
    steps = [
        (source, target, loss + noise + 1e-14 * abs(loss))
        for source, line in enumerate(losses)
        for target, loss in enumerate(line)
        if source != target and loss < math.inf
    ]
    distance, before = [0.0 for _ in nodes], [-1 for _ in nodes]
    for _ in range(2 * len(losses)):
        last = -1
        for source, target, loss in steps:
            if distance[source] + loss < distance[target]:
                distance[target], before[target], last = distance[source] + loss, source, target
        if last < 0:
            break
        trail = []
        while last >= 0 and last not in trail:
            trail.append(last)
            last = before[last]
        if last >= 0:
            cycle = [(before[node], node) for node in trail[trail.index(last) :]]
            return cycle if math.fsum(losses[a][b] for a, b in cycle) < -noise else []
    return []
