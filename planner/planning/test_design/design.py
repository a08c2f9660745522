"""The test that goes with a campaign: how many to hold out, and what that can show."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from planner.common.progress import Progress, silent
from planner.domain.terms import Terms
from planner.planning import break_even, outcomes
from planner.planning.candidates import Candidates
from planner.planning.choice import Selection, choose
from planner.planning.effect.basis import Basis
from planner.planning.effect.money import OfferValue
from planner.planning.test_design.exploring import explore

LEAST_HOLDOUT, MOST_HOLDOUT = 0.05, 0.5
_CHOOSING = "Choosing whom to contact"
_LATER_CAMPAIGNS = 3
"""Assumed: how many like it go by a test before later tests outweigh it."""
_POWER = 1.96 + 0.84
"""Standard errors to a difference that is found, at the 5% level, four times in five."""


@dataclass(frozen=True)
class Designed:
    choice: Selection
    plain: Selection
    """With one holdout share for all. It is `choice` itself unless that explores."""
    share: float


def design(
    candidates: Candidates, basis: Basis, terms: Terms, seed: int, progress: Progress = silent
) -> Designed:
    progress(_CHOOSING, 0)
    if terms.holdout is not None:
        given = choose(candidates, terms, terms.holdout, seed)
        return Designed(given, given, terms.holdout)
    ideal = choose(candidates, terms, 0, seed)
    share = holdout_share(candidates.lists(ideal.offer, ideal.chosen), candidates.weight)
    progress(_CHOOSING, 0.4)
    plain = choose(candidates, terms, share, seed)
    progress(_CHOOSING, 0.8)
    if terms.everyone or terms.split or terms.model:
        return Designed(plain, plain, share)
    tested = any(basis.knowledge(offer).tests for offer in candidates.offers)
    return Designed(explore(candidates, plain, terms.budget, tested, seed) or plain, plain, share)


def holdout_share(lists: Sequence[OfferValue], weight: float = 1.0) -> float:
    """The profit-maximising share to hold out (Feit and Berman, Test & Roll, 2019).

    Their closed form takes the two arms to be equally good beforehand, and so holds out a sixth of
    a list that is known to pay. Here the gain that is expected counts, and what is rolled out is
    the next campaigns: each share's cost is set against the worth of learning that they would lose.
    """
    profits = outcomes.by_lift(lists)
    gain, doubt = abs(float(profits.mean())), float(profits.std())
    if doubt < 1e-9:
        return LEAST_HOLDOUT
    variance = sum(
        float(((each.order_value * each.margin) ** 2 * p * (1 - p)).sum())
        for each in lists
        for p in [each.expected.p_without]
    )
    shares = np.arange(round(100 * LEAST_HOLDOUT), round(100 * MOST_HOLDOUT) + 1) / 100
    swing = doubt**2 / np.sqrt(doubt**2 + variance / weight / (shares * (1 - shares)))
    lead = gain / swing
    learned = swing * (np.exp(-(lead**2) / 2) / np.sqrt(2 * np.pi) - lead * ndtr(-lead))
    return float(shares[(_LATER_CAMPAIGNS * learned - shares * gain).argmax()])


def detectable_lift(candidates: Candidates, choice: Selection) -> float | None:
    """The least odds ratio whose extra buyers the test would show four times in five."""
    if not (choice.chosen & choice.held).any():
        return None
    p = candidates.under(choice.offer, [each.expected.p_without for each in candidates.valued])
    p, sent = p[choice.chosen], choice.probability[choice.chosen]
    error = np.sqrt((p * (1 - p) * sent / (1 - sent)).sum())
    bands = [outcomes.Bands.of(each) for each in candidates.lists(choice.offer, choice.contacted)]
    return break_even.least(lambda ratio: sum(b.won(ratio) for b in bands) > _POWER * error)
