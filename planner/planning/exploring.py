"""While evidence is thin, each contact is made about as often as it is likely to pay."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from planner.planning import holdout
from planner.planning.candidates import NOTHING, Candidates, Flags, Ints
from planner.planning.choice import Choice
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.offer import Offer

LEAST_CHANCE, MOST_CHANCE = 0.05, 0.95
THIN = 0.2
"""Evidence on a kind of customer is thin while more than this share of the doubt is left."""
KEPT = 0.5
"""The least share of the plain plan's expected profit that an exploring one keeps."""
PROBE = 1.0
"""A plan that only learns may lose this share of what knowing the truth would earn in one."""
_CURIOSITY = 1.5


@dataclass(frozen=True)
class _Odds:
    """Each array has a value for every candidate."""

    chance: Floats
    """That the contact pays."""
    upside: Floats
    """What it would be expected to gain if it were made only where it pays."""
    thin: Floats


def explore(
    candidates: Candidates, plain: Choice, budget: float | None, tested: bool, seed: int
) -> Choice | None:
    """None where there is nothing to find out, or no way to within the limits."""
    sends, offers = bool(plain.contacted.any()), candidates.offers
    if not len(candidates) or not (sends or tested):
        return None
    bars = plain.bars if sends else _probe_bars(candidates)
    offer = np.where(plain.chosen, plain.offer, (candidates.worth - bars).argmax(axis=1))
    odds = _odds(candidates, offer, bars)
    if odds is None:
        return None
    worth = candidates.under(offer, list(candidates.worth.T))
    thin = (odds.thin > 0) & np.isfinite(worth - bars[offer])
    doubtful = thin & ~plain.chosen & (odds.chance >= LEAST_CHANCE)
    if not (thin & plain.chosen).any() and not doubtful.any():
        return None

    # The plain list comes first, so that a limit cuts the most doubtful contacts.
    rows = np.flatnonzero(plain.chosen | doubtful)
    rows = rows[np.lexsort((-odds.chance[rows], ~plain.chosen[rows]))]
    sure, households = plain.chosen[rows], candidates.households[rows]
    usual = np.where(sure, plain.probability[rows], 0)
    wanted = np.clip(odds.chance[rows], np.where(sure, 0.5, LEAST_CHANCE), MOST_CHANCE)
    wanted = usual + odds.thin[rows] * (wanted - usual)
    sent = holdout.by_household(households, np.clip(wanted, 0.01, MOST_CHANCE))
    held = holdout.draw(households, 1 - sent, seed)

    least = KEPT * _profit(candidates, plain) if sends else -PROBE * odds.upside[rows].sum()
    fits = _fitting(offers, offer[rows], worth[rows], ~held, budget, least)
    rows, sent, held = rows[fits], sent[fits], held[fits]
    if held.all() or not held.any():
        return None
    choice = Choice(
        np.full(len(offer), NOTHING), np.zeros(len(offer), bool), np.zeros(len(offer)), bars, None
    )
    choice.offer[rows], choice.held[rows], choice.probability[rows] = offer[rows], held, sent
    return choice


def _probe_bars(candidates: Candidates) -> Floats:
    """With nothing worth sending, only the offer that comes nearest to it is tried."""
    costs = np.array([offer.cost for offer in candidates.offers])
    upside = []
    for stakes, cost, worth in zip(candidates.stakes, costs, candidates.worth.T, strict=True):
        odds = _odds_of(stakes, cost)
        hope = (odds.upside * odds.thin)[np.isfinite(worth)].sum() if odds else -np.inf
        upside.append(hope - stakes.offer.setup)
    return np.where(np.arange(len(costs)) == np.argmax(upside), costs, np.inf)


def _odds(candidates: Candidates, offer: Ints, bars: Floats) -> _Odds | None:
    chance, upside, thin = np.zeros((3, len(offer)))
    for place in np.flatnonzero(np.isfinite(bars)):
        mine = offer == place
        stakes = candidates.stakes[place]
        if odds := _odds_of(stakes if mine.all() else stakes.take(mine), bars[place]):
            chance[mine], upside[mine], thin[mine] = odds.chance, odds.upside, odds.thin
    return _Odds(chance, upside, thin) if thin.any() else None


def _odds_of(stakes: Stakes, bar: float) -> _Odds | None:
    doubt, offer = stakes.effect.doubt(), stakes.offer
    if doubt is None or offer.payment:
        return None
    p_without = stakes.expected.p_without
    kept = np.maximum(stakes.order_value * stakes.margin - stakes.discount, 1e-9)
    idle = stakes.effect.extra_spend() * stakes.margin - offer.use * p_without * stakes.discount
    needed = (bar - idle) / kept
    # `lift.raised`, solved for the odds ratio that wins that much.
    sway = np.maximum(doubt.p_early * (1 - p_without - needed), 1e-12)
    ratio = np.maximum(1 + needed / sway, 1e-9)
    spread = doubt.spread * (1 + (_CURIOSITY - 1) * doubt.unmeasured)
    clear = (doubt.mean - np.log(ratio)) / spread
    above = ndtr(clear)
    beyond = np.exp(doubt.mean + spread**2 / 2) * ndtr(clear + spread) - ratio * above
    upside = (1 - doubt.nil) * beyond * kept * sway / (1 + doubt.p_early * (ratio - 1))
    thin = np.clip(doubt.unmeasured / THIN - 1, 0, 1)
    return _Odds((1 - doubt.nil) * above + doubt.nil * (needed < 0), upside, thin)


def _fitting(
    offers: Sequence[Offer],
    offer: Ints,
    worth: Floats,
    sent: Flags,
    budget: float | None,
    least: float,
) -> Flags:
    """The longest start of the list that keeps every limit and earns at least `least`."""
    kept, allowed = np.ones(len(offer), bool), np.ones(len(offer), bool)
    cash = np.zeros(len(offer))
    for place, each in enumerate(offers):
        count = np.cumsum(sent & (offer == place))
        if each.max_contacts is not None:
            kept &= (offer != place) | (count <= each.max_contacts)
            count = np.minimum(count, each.max_contacts)
        price = np.full(len(count), each.cost, float)
        for start, cheaper in each.price_breaks:
            price[count >= start] = cheaper
        cash += each.setup * (count > 0) + count * price
        allowed &= (count == 0) | (count >= each.min_contacts)
    allowed &= np.cumsum(np.where(sent & kept, worth, 0)) - cash >= least
    if budget is not None:
        allowed &= cash <= budget + 1e-9
    return kept & (np.arange(len(offer)) <= np.flatnonzero(allowed).max(initial=-1))


def _profit(candidates: Candidates, choice: Choice) -> float:
    given = [choice.contacted & (choice.offer == place) for place in range(len(candidates.offers))]
    return sum(
        float(worth[rows].sum()) - offer.cash(int(rows.sum()))
        for offer, worth, rows in zip(candidates.offers, candidates.worth.T, given, strict=True)
    )
