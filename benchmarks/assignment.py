"""How near the best plan the assignment comes, and how fast.

python -m benchmarks.assignment [small cases]
"""

import sys
import time
from dataclasses import replace

import numpy as np

from planner.common.arrays import Ints
from planner.domain.offer import Offer
from planner.planning.assignment.solve import assign
from tests.campaigns.planning.assignment_cases import (
    CHANNEL,
    Case,
    by_bars,
    checked_profit,
    exact_profit,
    small_case,
)

SHAPES = ("budget and caps", "set-up and breaks", "ties")


def large_case(n: int, shape: str) -> Case:
    """Dearer offers are worth more, and a good customer is good for all of them."""
    rng = np.random.default_rng(n)
    worth = rng.lognormal(-0.3, 0.9, (n, 1)) * [0.3, 1.0, 1.5, 2.1] * rng.lognormal(0, 0.3, (n, 4))
    if shape == "ties":
        worth = worth[rng.integers(25, size=n)] + rng.uniform(0, 1e-7, (n, 4))
    worth[rng.random((n, 4)) < 0.1] = -np.inf
    offers = [
        Offer("Offer", CHANNEL, cost, max_contacts=int(share * n))
        for cost, share in ((0.05, 0.2), (0.5, 0.2), (0.8, 0.15), (1.4, 0.05))
    ]
    if shape == "set-up and breaks":
        offers = [
            replace(
                offer,
                setup=0.01 * n * offer.cost,
                min_contacts=n // 50,
                price_breaks=((n // 20, 0.9 * offer.cost), (n // 8, 0.8 * offer.cost)),
            )
            for offer in offers
        ]
    return worth, offers, 0.15 * n


def greedy(case: Case) -> Ints:
    """Take pairs by gain per cost at list price. Runs that end below their minimum are dropped."""
    worth, offers, budget = case
    costs = np.array([offer.cost for offer in offers])
    ratios = (worth / costs - 1).ravel()
    order = np.argsort(-ratios)[: np.count_nonzero(ratios > 0)]
    chosen, counts = [-1] * len(worth), [0] * len(offers)
    left = np.inf if budget is None else budget
    for pair in order.tolist():
        row, j = divmod(pair, len(offers))
        if chosen[row] < 0 and counts[j] != offers[j].max_contacts:
            extra = offers[j].cash(counts[j] + 1) - offers[j].cash(counts[j])
            if extra <= left:
                chosen[row], counts[j], left = j, counts[j] + 1, left - extra
    short = [j for j, offer in enumerate(offers) if counts[j] < offer.min_contacts]
    return np.where(np.isin(chosen, short), -1, chosen)


def against_exact(cases: int, most_rows: int) -> None:
    gaps, low_bounds = [], 0
    for seed in range(1000, 1000 + cases):
        case = small_case(seed, most_rows)
        result, best = assign(*case), exact_profit(case)
        gaps.append((best - checked_profit(case, result.offer)) / max(best, 1e-6))
        low_bounds += result.bound < best - 1e-6
    print(
        f"{cases} cases of up to {most_rows} rows: worst gap {max(gaps):.3%}, "
        f"{sum(gap < 1e-7 for gap in gaps)} exact, {low_bounds} bounds below the optimum"
    )


def at_scale(n: int, shape: str) -> None:
    case = large_case(n, shape)
    seconds = []
    for _ in range(5 if n < 100_000 else 1):
        start = time.process_time()
        result = assign(*case)
        seconds.append(time.process_time() - start)
    gap = 1 - checked_profit(case, result.offer) / result.bound
    start = time.process_time()
    plain = greedy(case)
    greedy_seconds = time.process_time() - start
    greedy_gap = 1 - checked_profit(case, plain) / result.bound
    astray = np.count_nonzero(by_bars(case[0], result.thresholds) != result.offer)
    print(
        f"| {n:,} | {shape} | {np.median(seconds):.3f} s | {gap:.3%} | {astray} "
        f"| {greedy_seconds:.2f} s | {greedy_gap:.1%} |"
    )


def main(cases: int = 1000) -> None:
    against_exact(cases, 40)
    against_exact(cases // 10, 300)
    print("| Rows | Problem | CPU time | Below bound | Off the thresholds | Greedy | Below bound |")
    for n in (5_000, 100_000, 1_000_000):
        for shape in SHAPES:
            at_scale(n, shape)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
