"""Where to cut a relaxed problem in two, so that neither half allows its impossible runs."""

import math

from planner.planning.assignment.price_tiers import split
from planner.planning.assignment.relaxation import Relaxation

WHOLE = 1e-6
"""A run this near a whole number is that number."""


def by_tier(node: Relaxation) -> list[Relaxation]:
    """Split the offer whose cost is most understated by mixing tiers, if there is one."""
    errors = []
    for offer, (tiers, size) in enumerate(zip(node.tiers, node.counts, strict=True)):
        if len(tiers) == 1:
            continue
        at = next((i for i, tier in enumerate(tiers) if size <= tier.most + WHOLE), len(tiers) - 1)
        error = tiers[at].cash(max(size, tiers[at].least)) - node.cash[offer]
        if at and size < tiers[at].least - WHOLE:
            errors.append((abs(error), offer, tiers[at - 1].most))
        elif error > 1e-9 * (1 + node.cash[offer]):
            errors.append((error, offer, tiers[min(at, len(tiers) - 2)].most))
    return _halves(node, *max(errors)[1:]) if errors else []


def by_fraction(node: Relaxation) -> list[Relaxation]:
    """Split a run that is not a whole number, the dearest first, if there is one."""
    fractions = [
        (abs(size - round(size)) * (tiers[-1].price + 1e-9), offer, math.floor(size))
        for offer, (tiers, size) in enumerate(zip(node.tiers, node.counts, strict=True))
        if abs(size - round(size)) > WHOLE and tiers[0].least < size < tiers[-1].most
    ]
    return _halves(node, *max(fractions)[1:]) if fractions else []


def _halves(node: Relaxation, offer: int, at: int) -> list[Relaxation]:
    """Those within the budget. The half with the offer's cheapest run always is."""
    halves = []
    for half in split(node.tiers[offer], at):
        tiers = (*node.tiers[:offer], half, *node.tiers[offer + 1 :])
        cheapest = sum(min(tier.cash(tier.least) for tier in options) for options in tiers)
        if cheapest <= node.budget:
            halves.append(node.narrowed(tiers))
    return halves
