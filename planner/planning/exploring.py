"""While evidence is thin, each contact is made about as often as it is likely to pay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from planner.planning import holdout
from planner.planning.candidates import NOTHING, Candidates, Flags, Ints
from planner.planning.choice import Choice
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.offer import Offer

LEAST_CHANCE = 0.01
"""That a contact pays. Below it, none is made."""
LEAST_SENT, MOST_SENT = 0.25, 0.95
THIN = 0.35
"""Evidence on a kind of customer is thin while more than this share of the doubt is left."""
SURPRISE = 0.5
"""How far the log lift of a kind that was never tested may lie from what is believed."""
_OPEN = 0.25
"""The share of the belief in no effect that is set aside for such a kind."""
CAUTION = 0.5
"""Someone on the plain list is held out this share of the times that their contact would lose."""
KEPT = 0.2
"""The least share of the plain plan's expected profit that an exploring one keeps."""
_INTACT = 0.5
"""The least share of it that the plain list must still earn."""
PROBE = 2.0
"""A plan that only learns may lose this many times what knowing the truth would earn in one."""
_TELLING, _AMPLE = 0.5, 8
"""The least and the most precision that it is to add, in multiples of what is known."""
_SLIGHT = 0.01
"""Exploring that touches no more than this share of the list is not worth explaining."""


class _Odds(NamedTuple):
    """Each array has a value for every candidate."""

    chance: Floats
    """That the contact pays."""
    upside: Floats
    """What it would be expected to gain if it were made only where it pays."""
    thin: Floats
    """From 0, where enough is known, to 1."""
    telling: Floats
    """The precision that a contact adds, given many controls, in multiples of what is known."""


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
    wanted = np.where(np.isfinite(worth - bars[offer]), odds.thin * odds.chance, 0)
    if not sends:
        # A test too small to change any belief would only be repeated, and a large one is waste.
        telling = wanted @ odds.telling + 1e-12
        wanted *= min(np.clip(telling, 2 * _TELLING, _AMPLE) / telling, 4)
    # Of the unlikely only a sample is drawn in, or most of a shop would count as held out.
    lots = np.random.default_rng([seed, 2]).random(len(offer))
    doubtful = ~plain.chosen & (wanted >= LEAST_CHANCE) & (lots < wanted / LEAST_SENT)
    if odds.thin[plain.chosen].sum() + doubtful.sum() <= _SLIGHT * plain.chosen.sum():
        return None

    # The plain list comes first, so that a limit cuts the most doubtful contacts.
    rows = np.flatnonzero(plain.chosen | doubtful)
    rows = rows[np.lexsort((-odds.chance[rows], ~plain.chosen[rows]))]
    sure, usual, households = (
        plain.chosen[rows],
        plain.probability[rows],
        candidates.households[rows],
    )
    careful = usual + odds.thin[rows] * (1 - CAUTION * (1 - odds.chance[rows]) - usual)
    sent = np.clip(np.where(sure, np.minimum(careful, usual), wanted[rows]), LEAST_SENT, MOST_SENT)
    sent = holdout.by_household(households, sent)
    held = holdout.draw(households, 1 - sent, seed)

    profit = _profit(candidates, plain.offer, plain.contacted)
    least = KEPT * profit if sends else -PROBE * odds.upside[wanted > 0].sum()
    fits = _fitting(offers, offer[rows], worth[rows], ~held, budget, least)
    rows, sent, held = rows[fits], sent[fits], held[fits]
    if held.all() or not held.any():
        return None
    if not sends and sent * (1 - sent) @ odds.telling[rows] < _TELLING:
        return None
    choice = Choice(
        np.full(len(offer), NOTHING), np.zeros(len(offer), bool), np.zeros(len(offer)), bars, None
    )
    choice.offer[rows], choice.held[rows], choice.probability[rows] = offer[rows], held, sent
    # Holding out more can lose a minimum run or a price break, which no lesson is worth.
    intact = _profit(candidates, offer, choice.contacted & plain.chosen) >= _INTACT * profit
    return choice if intact else None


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
    chance, upside, thin, telling = np.zeros((4, len(offer)))
    for place in np.flatnonzero(np.isfinite(bars)):
        mine = offer == place
        stakes = candidates.stakes[place]
        if odds := _odds_of(stakes if mine.all() else stakes.take(mine), bars[place]):
            chance[mine], upside[mine], thin[mine], telling[mine] = odds
    return _Odds(chance, upside, thin, telling) if thin.any() else None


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
    # Beliefs about the untested only extend what was seen elsewhere, so they get less trust.
    spread = np.hypot(doubt.spread, SURPRISE * doubt.unmeasured)
    nil = doubt.nil * (1 - _OPEN * doubt.unmeasured)
    clear = (doubt.mean - np.log(ratio)) / spread
    above = ndtr(clear)
    beyond = np.exp(doubt.mean + spread**2 / 2) * ndtr(clear + spread) - ratio * above
    upside = (1 - nil) * beyond * kept * sway / (1 + doubt.p_early * (ratio - 1))
    thin = np.clip(doubt.unmeasured / THIN - 1, 0, 1)
    telling = doubt.p_early * (1 - p_without) * spread**2
    return _Odds((1 - nil) * above + nil * (needed < 0), upside, thin, telling)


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
    return np.asarray(kept & (np.arange(len(offer)) <= np.flatnonzero(allowed).max(initial=-1)))


def _profit(candidates: Candidates, offer: Ints, among: Flags) -> float:
    given = [among & (offer == place) for place in range(len(candidates.offers))]
    return sum(
        float(worth[rows].sum()) - each.cash(int(rows.sum()))
        for each, worth, rows in zip(candidates.offers, candidates.worth.T, given, strict=True)
    )
