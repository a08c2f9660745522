"""While evidence is thin, each contact is made about as often as it is likely to pay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from planner.common.arrays import Flags, Floats, Ints
from planner.domain.offer import Offer
from planner.planning.candidates import NOTHING, Candidates
from planner.planning.choice import Selection
from planner.planning.effect.money import OfferValue, cash_by_size
from planner.planning.test_design import holdout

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
KEPT = 0.7
"""The least share of the plain plan's expected profit that an exploring one keeps."""
_INTACT = 0.5
"""The least share of it that the plain list must still earn."""
PROBE = 2.0
"""A plan that only learns may lose this many times what knowing the truth would earn in one."""
_LEAST_PRECISION, _AMPLE = 0.5, 8
"""The least and the most precision that it is to add, in multiples of what is known."""
_ENOUGH = 150
"""The precision up to which a paying plan explores in full: that of about 30,000 customers."""
_SLIGHT = 0.01
"""Exploring that touches no more than this share of the list is not worth explaining."""


class _Promise(NamedTuple):
    """Each array has a value for every candidate."""

    chance: Floats
    """That the contact pays."""
    upside: Floats
    """What it would be expected to gain if it were made only where it pays."""
    thin: Floats
    """From 0, where enough is known, to 1."""
    precision: Floats
    """The precision that a contact adds, given many controls, in multiples of what is known."""


def explore(
    candidates: Candidates, plain: Selection, budget: float | None, tested: bool, seed: int
) -> Selection | None:
    """None where there is nothing to find out, or no way to within the limits."""
    sends, offers = bool(plain.contacted.any()), candidates.offers
    if not len(candidates) or not (sends or tested):
        return None
    thresholds = plain.thresholds if sends else _probe_thresholds(candidates)
    offer = np.where(plain.chosen, plain.offer, (candidates.worth - thresholds).argmax(axis=1))
    promise = _promise(candidates, offer, thresholds)
    if promise is None:
        return None
    worth = candidates.under(offer, list(candidates.worth.T))
    wanted = np.where(np.isfinite(worth - thresholds[offer]), promise.thin * promise.chance, 0)
    effort = _effort(float(wanted @ promise.precision)) if sends else 1.0
    if not sends:
        # A test too small to change any belief would only be repeated, and a large one is waste.
        precision = wanted @ promise.precision + 1e-12
        wanted *= min(np.clip(precision, 2 * _LEAST_PRECISION, _AMPLE) / precision, 4)

    # Of the unlikely only a sample is drawn in, or most of a shop would count as held out.
    lots = np.random.default_rng([seed, 2]).random(len(offer)) / effort
    doubtful = (
        ~plain.chosen & (wanted >= LEAST_CHANCE) & (lots < np.minimum(wanted / LEAST_SENT, 1))
    )
    if effort * promise.thin[plain.chosen].sum() + doubtful.sum() <= _SLIGHT * plain.chosen.sum():
        return None
    # The plain list comes first, so that a limit cuts the most doubtful contacts.
    rows = np.flatnonzero(plain.chosen | doubtful)
    rows = rows[np.lexsort((-promise.chance[rows], ~plain.chosen[rows]))]
    chances = np.where(plain.chosen, _careful(plain.probability, promise, effort), wanted)
    households = candidates.households[rows]
    sent = holdout.by_household(households, np.clip(chances[rows], LEAST_SENT, MOST_SENT))
    held = holdout.draw(households, 1 - sent, seed)

    profit = _profit(candidates, plain.offer, plain.contacted)
    least = KEPT * profit if sends else -PROBE * promise.upside[wanted > 0].sum()
    fits = _fitting(offers, offer[rows], worth[rows], ~held, budget, least)
    rows, sent, held = rows[fits], sent[fits], held[fits]
    if held.all() or not held.any():
        return None
    if not sends and sent * (1 - sent) @ promise.precision[rows] < _LEAST_PRECISION:
        return None
    choice = Selection(
        np.full(len(offer), NOTHING),
        np.zeros(len(offer), bool),
        np.zeros(len(offer)),
        thresholds,
        None,
    )
    choice.offer[rows], choice.held[rows], choice.probability[rows] = offer[rows], held, sent
    # Holding out more can lose a minimum run or a price break, which no lesson is worth.
    intact = _profit(candidates, offer, choice.contacted & plain.chosen) >= _INTACT * profit
    return choice if intact else None


def _effort(precision: float) -> float:
    """The share of full exploring that is done.

    The best test grows with the square root of the list (Feit and Berman, Test & Roll, 2019).
    """
    return float(np.sqrt(_ENOUGH / max(precision, _ENOUGH)))


def _careful(usual: Floats, promise: _Promise, effort: float) -> Floats:
    """The chance of being contacted, for someone on the plain list."""
    lowered = usual + effort * promise.thin * (1 - CAUTION * (1 - promise.chance) - usual)
    return np.minimum(lowered, usual)


def _probe_thresholds(candidates: Candidates) -> Floats:
    """With nothing worth sending, only the offer that comes nearest to it is tried."""
    costs = np.array([offer.cost for offer in candidates.offers])
    upside = []
    for valued, cost, worth in zip(candidates.valued, costs, candidates.worth.T, strict=True):
        promise = _promise_of(valued, cost)
        hope = (promise.upside * promise.thin)[np.isfinite(worth)].sum() if promise else -np.inf
        upside.append(hope - valued.offer.setup)
    return np.where(np.arange(len(costs)) == np.argmax(upside), costs, np.inf)


def _promise(candidates: Candidates, offer: Ints, thresholds: Floats) -> _Promise | None:
    chance, upside, thin, precision = np.zeros((4, len(offer)))
    for place in np.flatnonzero(np.isfinite(thresholds)):
        mine = offer == place
        valued = candidates.valued[place]
        if promise := _promise_of(valued if mine.all() else valued.take(mine), thresholds[place]):
            chance[mine], upside[mine], thin[mine], precision[mine] = promise
    return _Promise(chance, upside, thin, precision * candidates.weight) if thin.any() else None


def _promise_of(valued: OfferValue, threshold: float) -> _Promise | None:
    posterior, offer = valued.effect.posterior(), valued.offer
    if posterior is None or offer.payment:
        return None
    p_without = valued.expected.p_without
    kept = np.maximum(valued.order_value * valued.margin - valued.discount, 1e-9)
    idle = valued.effect.extra_spend() * valued.margin - offer.use * p_without * valued.discount
    needed = (threshold - idle) / kept
    # `lift.raised`, solved for the odds ratio that wins that much.
    sway = np.maximum(posterior.p_early * (1 - p_without - needed), 1e-12)
    ratio = np.maximum(1 + needed / sway, 1e-9)
    # Beliefs about the untested only extend what was seen elsewhere, so they get less trust.
    spread = np.hypot(posterior.spread, SURPRISE * posterior.unmeasured)
    nil = posterior.nil * (1 - _OPEN * posterior.unmeasured)
    clear = (posterior.mean - np.log(ratio)) / spread
    above = ndtr(clear)
    beyond = np.exp(posterior.mean + spread**2 / 2) * ndtr(clear + spread) - ratio * above
    upside = (1 - nil) * beyond * kept * sway / (1 + posterior.p_early * (ratio - 1))
    thin = np.clip(posterior.unmeasured / THIN - 1, 0, 1)
    precision = posterior.p_early * (1 - p_without) * spread**2
    return _Promise((1 - nil) * above + nil * (needed < 0), upside, thin, precision)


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
        cash += cash_by_size(each, count)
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
