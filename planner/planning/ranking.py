"""The audience in order of gain, and how far down it to go."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.planning import holdout
from planner.planning.basis import Basis
from planner.planning.effects import Chances
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.offer import Offer
from planner.planning.results import Obstacle
from planner.planning.terms import Terms

OBSTACLES = tuple(Obstacle)
CHOSEN = -1


@dataclass(frozen=True)
class Ranking:
    """One customer per destination, best first. All fields are in that order."""

    people: pd.DataFrame
    stakes: Stakes
    chances: Chances
    gain: Floats
    held: NDArray[np.bool_]
    """Drawn for everyone, so that lists of any length are compared on the same holdout."""

    @classmethod
    def of(
        cls, audience: pd.DataFrame, basis: Basis, offer: Offer, terms: Terms, seed: int
    ) -> Ranking:
        stakes = Stakes.of(offer, terms.margin, audience, basis)
        chances = stakes.effect.expected()
        gain = stakes.gain(chances)
        rows = np.argsort(-gain, kind="stable")
        rows = rows[~pd.Index(audience["destination"].to_numpy()[rows]).duplicated()]
        people = audience.iloc[rows]
        held = holdout.draw(people["household"].to_numpy(np.int64), terms.holdout, seed)
        return cls(people, stakes.take(rows), chances.take(rows), gain[rows], held)

    def __len__(self) -> int:
        return len(self.gain)

    def contacted(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        return rows[~self.held[rows]]


@dataclass(frozen=True)
class Limit:
    """The most contacts that the budget and the offer allow, and which of them binds."""

    contacts: int
    obstacle: Obstacle

    @classmethod
    def of(cls, offer: Offer, budget: float | None, audience: int) -> Limit:
        affordable = audience
        if budget is not None and budget < offer.setup:
            affordable = 0
        elif budget is not None and offer.cost:
            # Rounded first, or 0.30 would buy only two contacts at 0.10.
            affordable = math.floor(round((budget - offer.setup) / offer.cost, 6))
        if offer.max_contacts is not None and offer.max_contacts < affordable:
            return cls(offer.max_contacts, Obstacle.CAP)
        return cls(affordable, Obstacle.BUDGET)


def obstacles(ranking: Ranking, limit: Limit, everyone: bool) -> NDArray[np.int64]:
    """For each customer, `CHOSEN` or the place in `OBSTACLES` of what keeps them off the list."""
    stakes = ranking.stakes
    # Without the discount given to them, would their extra orders have paid for the contact?
    discount_at_fault = ranking.gain + stakes.discounts(ranking.chances) > 0
    reasons = np.where(
        discount_at_fault, OBSTACLES.index(Obstacle.DISCOUNT), OBSTACLES.index(Obstacle.UNLIKELY)
    )
    worthwhile = len(ranking) if everyone else int((ranking.gain > 0).sum())
    reasons[:worthwhile] = OBSTACLES.index(limit.obstacle)

    within_limit = int((np.cumsum(~ranking.held) <= limit.contacts).sum()) if limit.contacts else 0
    depth = min(worthwhile, within_limit)
    contacts = ranking.contacted(np.arange(depth))
    if len(contacts) and not everyone and ranking.gain[contacts].sum() <= stakes.offer.setup:
        reasons[:depth] = OBSTACLES.index(Obstacle.SETUP)
    else:
        reasons[:depth] = CHOSEN
    return reasons
