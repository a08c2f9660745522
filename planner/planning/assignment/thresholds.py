"""The thresholds that give a plan back, so that other households can be judged by them."""

from collections.abc import Sequence

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.planning.assignment.uptake import choose, count


def thresholds_for(worth: Floats, chosen: Ints, offers: Sequence[Offer]) -> Floats:
    """The price paid where that will do, and otherwise the middle of the thresholds that will."""
    counts = count(chosen, len(offers))
    used = np.flatnonzero(counts)
    thresholds = np.full(len(offers), np.inf)
    thresholds[used] = [offers[j].price(int(counts[j])) for j in used.tolist()]
    if np.array_equal(choose(worth, thresholds), chosen):
        return thresholds
    room = _room(worth, chosen, used)
    prices = np.concatenate(([0.0], thresholds[used]))
    known = {0: 0.0}

    def span(group: int) -> tuple[float, float]:
        return (
            max(threshold - room[other, group] for other, threshold in known.items()),
            min(threshold + room[group, other] for other, threshold in known.items()),
        )

    for group in range(1, len(prices)):
        low, high = span(group)
        if low <= prices[group] < high:
            known[group] = prices[group]
    for group in range(1, len(prices)):
        if group not in known:
            low, high = span(group)
            known[group] = (low + high) / 2 if low > -np.inf else high - 1e-6 * (1 + abs(high))
    thresholds[used] = [known[group] for group in range(1, len(prices))]
    return thresholds


def _room(worth: Floats, chosen: Ints, used: Ints) -> Floats:
    """How far a group's threshold can pass another's before a member leaves. Nobody is first."""
    room = np.full((len(used) + 1, len(used) + 1), np.inf)
    for group, offer in enumerate((-1, *used)):
        rows = np.flatnonzero(chosen == offer)
        members = np.vstack((np.zeros(len(rows)), worth.take(rows, axis=1)[used]))
        room[group] = (members[group] - members).min(axis=1, initial=np.inf)
    for via in range(len(room)):
        room = np.minimum(room, room[:, via, None] + room[via])
    return room
