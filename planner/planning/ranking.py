"""The candidates as a plan sees them: each under one offer, chosen or kept off for a reason."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from planner.common.arrays import Floats, Ints
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.planning.candidates import Candidates
from planner.planning.choice import Selection
from planner.planning.results import ExclusionReason

REASONS = tuple(ExclusionReason)
CHOSEN = -1


@dataclass(frozen=True)
class Ranking:
    """Every array has a value for each candidate."""

    candidates: Candidates
    choice: Selection
    counts: tuple[int, ...]
    """Of contacts, for each offer."""
    offer: Ints
    """Theirs; for those who get none, the best of those in use."""
    gain: Floats
    p_without: Floats

    @classmethod
    def of(cls, candidates: Candidates, choice: Selection) -> Ranking:
        offers = candidates.offers
        counts = np.bincount(choice.offer[choice.contacted], minlength=len(offers))
        gains = candidates.worth - [o.price(int(n)) for o, n in zip(offers, counts, strict=True)]
        in_use = np.where(counts > 0, gains, -np.inf)
        best = np.where(
            np.isfinite(in_use).any(axis=1), in_use.argmax(axis=1), gains.argmax(axis=1)
        )
        offer = np.where(choice.chosen, choice.offer, best)
        return cls(
            candidates,
            choice,
            tuple(counts.tolist()),
            offer,
            gains[np.arange(len(offer)), offer],
            candidates.under(offer, [each.expected.p_without for each in candidates.valued]),
        )

    def __len__(self) -> int:
        return len(self.gain)

    @cached_property
    def order_value(self) -> Floats:
        candidates = self.candidates
        return candidates.under(self.offer, [each.order_value for each in candidates.valued])

    @cached_property
    def order(self) -> Ints:
        """The chosen, best first, and then the others."""
        return np.lexsort((-self.gain, ~self.choice.chosen))

    def reasons(self, terms: Terms) -> Ints:
        """For each, `CHOSEN` or the place in `REASONS` of what keeps them off the list."""
        candidates, place = self.candidates, REASONS.index
        discounts = [each.discounts(each.expected) for each in candidates.valued]
        # Without the discount given to them, would their extra orders have paid for the contact?
        discount_at_fault = self.gain + candidates.under(self.offer, discounts) > 0
        reasons = np.where(
            discount_at_fault, place(ExclusionReason.DISCOUNT), place(ExclusionReason.UNLIKELY)
        )
        limits = np.array([place(self._limit(*run, terms.budget)) for run in self._runs()])
        reasons = np.where((self.gain > 0) | terms.everyone, limits[self.offer], reasons)
        return np.where(self.choice.chosen, CHOSEN, reasons)

    def _runs(self) -> list[tuple[Offer, int]]:
        return list(zip(self.candidates.offers, self.counts, strict=True))

    def _limit(self, offer: Offer, count: int, budget: float | None) -> ExclusionReason:
        """What stops one more contact that would pay."""
        if offer.max_contacts is not None and count >= offer.max_contacts:
            return ExclusionReason.CAP
        spent = sum(other.cash(contacts) for other, contacts in self._runs())
        more = offer.cash(max(count + 1, offer.min_contacts)) - offer.cash(count)
        if budget is not None and (count or spent + more > budget + 1e-9):
            return ExclusionReason.BUDGET
        return (
            ExclusionReason.MINIMUM
            if offer.min_contacts > 1 and not count
            else ExclusionReason.SETUP
        )
