"""The most profitable offer for each household, within the budget and each offer's limits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.planning.assignment.price_tiers import spendable, tiers_of
from planner.planning.assignment.search import Search
from planner.planning.assignment.single import best_run
from planner.planning.assignment.thresholds import thresholds_for


@dataclass(frozen=True)
class Assignment:
    offer: Ints
    """For each household, the offer's position, or −1 for none."""
    profit: float
    bound: float
    """No plan within the limits earns more."""
    thresholds: Floats
    """A household gets the offer whose threshold its worth clears by most. Infinite if unused."""


def assign(worth: Floats, offers: Sequence[Offer], budget: float | None) -> Assignment:
    """`worth[i, j]` is what offer j adds for household i before its cost; −inf if it cannot go.

    No threshold can split a tie, so for them to give the plan back, jitter every cell on its own.
    """
    if worth.ndim != 2 or worth.shape[1] != len(offers) or not (worth < np.inf).all():
        raise ValueError("Worth needs a column for each offer, and no NaN or +inf.")
    by_offer = np.ascontiguousarray(worth.T, dtype=np.float64)
    limit = spendable(budget)
    tiers = tuple(
        tiers_of(offer, int(np.isfinite(line).sum()), limit)
        for offer, line in zip(offers, by_offer, strict=True)
    )
    if len(offers) == 1:
        chosen, profit = best_run(by_offer[0], offers[0], tiers[0])
        bound = profit
    else:
        search = Search(by_offer, offers, tiers, limit)
        search.run()
        chosen, profit, bound = search.chosen, search.profit, search.bound
    return Assignment(chosen, profit, bound, thresholds_for(by_offer, chosen, offers))
