"""A basis that starts from the assumed lift and learns from the shop's finished tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from planner.common.arrays import Floats
from planner.domain.offer import Offer
from planner.planning.effect import lift
from planner.planning.effect.basis import Assumed
from planner.planning.effect.effects import Chances, Effect, LiftPosterior, scaled
from planner.planning.effect.money import giveaway
from planner.planning.effect.pooling import cells, spending
from planner.planning.effect.pooling.beliefs import Beliefs
from planner.planning.effect.pooling.likelihood import Likelihood
from planner.planning.effect.pooling.trials import Trial, log_assumed
from planner.planning.results import Evidence, Knowledge

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(5)
_OTHERS_SPENDING = 0.25
"""How much another offer's test counts towards this one's extra spend."""
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class LearnedLift(Effect):
    """The order model's chance, its odds raised by what the tests say of such a customer."""

    p_without: Floats
    p_early: Floats
    assumed: Floats
    """The log of the assumed lift."""
    cell: Floats
    extra: Floats
    beliefs: Beliefs

    def expected(self) -> Chances:
        nil, mean, spread = self.beliefs.marginals
        cell, assumed = self._cell, np.exp(self.assumed)
        working = np.zeros_like(assumed)
        for node, weight in zip(_NODES, _WEIGHTS / _WEIGHTS.sum(), strict=True):
            ratio = assumed * np.exp(mean + node * spread)[cell]
            working += weight * lift.raised(self.p_without, self.p_early, ratio)
        return Chances(self.p_without, working + nil[cell] * (self.p_without - working))

    def at(self, odds_ratio: float) -> Chances:
        return Chances(self.p_without, lift.raised(self.p_without, self.p_early, odds_ratio))

    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        works, drawn = self.beliefs.draws(len(level), random)
        ratios = np.exp(works[:, self._cell] * (self.assumed + drawn[:, self._cell]))
        p_without, p_early = scaled(self.p_without, level), scaled(self.p_early, level)
        return Chances(p_without, lift.raised(p_without, p_early, ratios))

    @property
    def odds_ratio(self) -> Floats:
        nil, mean, spread = self.beliefs.marginals
        working = (1 - nil) * np.exp(mean + spread**2 / 2)
        return nil[self._cell] + working[self._cell] * np.exp(self.assumed)

    def extra_spend(self) -> Floats:
        return self.extra

    def posterior(self) -> LiftPosterior:
        cell = self._cell
        nil, mean, spread = (values[cell] for values in self.beliefs.marginals)
        return LiftPosterior(
            self.p_early, nil, self.assumed + mean, spread, self.beliefs.unseen[cell]
        )

    def likeness(self) -> Floats:
        return super().likeness() * cells.COUNT + self.cell

    @property
    def _cell(self) -> cells.Cells:
        """Pooling turns it into a mean."""
        return np.rint(self.cell).astype(np.intp)


@dataclass(frozen=True)
class _Lesson:
    beliefs: Beliefs
    extra_share: float
    knowledge: Knowledge


class Learned:
    def __init__(self, trials: Sequence[Trial], key_of: Callable[[Offer], int | None]) -> None:
        """`key_of` gives an offer's `Trial.key`. It is asked each time, since names can change."""
        self._trials = [trial for trial in trials if len(trial.cell)]
        self._key_of = key_of
        self._lessons: dict[tuple[int | None, Offer], _Lesson] = {}

    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        if not self._trials or offer.payment:
            return Assumed().effect(offer, people, centre)
        lesson = self._lesson(offer)
        p_without = people["p_buy"].to_numpy(float)
        p_early = np.minimum(people["p_early"].to_numpy(float), p_without)
        cell = cells.of(p_early, people["days_since"].to_numpy(float)).astype(np.float64)
        usual_spend = spending.usual_orders(p_early) * people["order_value"].to_numpy(float)
        extra = lesson.extra_share * usual_spend
        return LearnedLift(p_without, p_early, log_assumed(centre), cell, extra, lesson.beliefs)

    def knowledge(self, offer: Offer) -> Knowledge:
        if not self._trials or offer.payment:
            return Assumed().knowledge(offer)
        return self._lesson(offer).knowledge

    def _lesson(self, offer: Offer) -> _Lesson:
        key = self._key_of(offer)
        if (key, offer) not in self._lessons:
            # The matrices are small: more threads gain nothing, and spin on a busy machine.
            with _THREADS.limit(limits=1, user_api="blas"):
                self._lessons[key, offer] = self._learn(key, offer)
        return self._lessons[key, offer]

    def _learn(self, key: int | None, offer: Offer) -> _Lesson:
        # An offer that has moved to another channel is another offer.
        by_offer: dict[object, list[Trial]] = {}
        for trial in self._trials:
            by_offer.setdefault((trial.key, trial.offer.channel), []).append(trial)
        own = [_restated(trial, offer) for trial in by_offer.pop((key, offer.channel), [])]
        beliefs = Beliefs.of(Likelihood.of(own), [*map(Likelihood.of, by_offer.values())])
        counted = [(trial, 1.0) for trial in own]
        counted += [(trial, _OTHERS_SPENDING) for other in by_offer.values() for trial in other]
        extra = spending.share((t.spending, weight * t.freshness) for t, weight in counted)
        buyers = np.zeros(cells.COUNT)
        for trial in own or self._trials:
            buyers[trial.cell] += (trial.size * trial.p_early).sum(axis=0) + 1e-9
        tests = len({trial.test for trial in own or self._trials})
        return _Lesson(
            beliefs, extra, Knowledge(Evidence.MEASURED, tests, beliefs.measured(buyers))
        )


def _restated(trial: Trial, offer: Offer) -> Trial:
    """A lift stated anew for the same deal replaces the old assumption. Were it multiplied by what
    the test found, copying a measured lift into the offer would count the test twice."""
    if offer.lift == trial.offer.lift or _deal(offer) != _deal(trial.offer):
        return trial
    share = giveaway(offer, trial.order_value) / np.maximum(trial.order_value, 1e-9)
    return replace(trial, assumed=log_assumed(lift.centre(offer, share)))


def _deal(offer: Offer) -> tuple[float, ...]:
    return offer.percent_off, offer.amount_off, offer.gift, offer.points, offer.min_spend
