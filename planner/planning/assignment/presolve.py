"""The first branching of a large problem, done on a sample.

Any way of cutting up the problem is valid, so an unlucky sample costs time and never profit.
"""

import heapq
import math
from itertools import count

import numpy as np

from planner.planning.assignment.branching import by_tier
from planner.planning.assignment.relaxation import Relaxation
from planner.planning.assignment.uptake import Uptake

_SAMPLE = 8192
_PRECISIONS = (2e-2, 2e-3)
_MOST_BRANCHES = 200


def branch_on_sample(root: Relaxation, uptake: Uptake) -> list[Relaxation]:
    """Branches that cover the root between them, each starting from nearly the right prices."""
    n = uptake.worth.shape[1]
    if n < 8 * _SAMPLE:
        return [root]
    rows = np.random.default_rng(0).choice(n, _SAMPLE, replace=False)
    sample = Uptake(uptake.worth.take(rows, axis=1), n / _SAMPLE)
    serial = count()
    queue = [(-math.inf, next(serial), 0, root.carried_to(sample))]
    while queue[0][2] < len(_PRECISIONS) and len(queue) < _MOST_BRANCHES:
        _, _, stage, node = heapq.heappop(queue)
        node.tighten(_PRECISIONS[stage], 0.0)
        halves = by_tier(node) if node.bound > 0 else []
        for half in halves:
            heapq.heappush(queue, (-node.bound, next(serial), 0, half))
        if not halves:
            heapq.heappush(queue, (-node.bound, next(serial), stage + 1, node))
    return [node.carried_to(uptake) for *_, node in queue]
