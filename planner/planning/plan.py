"""From a scored audience and some offers to a list and its forecast."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.entry import require
from planner.planning import alternatives, break_even, lift, outcomes, segments, sensitivity
from planner.planning.candidates import Audience, Candidates, Ints
from planner.planning.design import Designed, design, detectable_lift
from planner.planning.money import Stakes
from planner.planning.offer import Offer
from planner.planning.ranking import CHOSEN, OBSTACLES, Ranking
from planner.planning.results import Evidence, Forecast, LeftOut, Obstacle, OfferPlan, TestDesign
from planner.planning.terms import Terms

MOST_OFFERS = 8


@dataclass(frozen=True)
class Plan:
    forecast: Forecast
    chosen: pd.DataFrame
    """Best first, indexed by customer key: `offer` (its place), and the columns of a `Contact`."""


def make_plan(audience: Audience, offers: Sequence[Offer], terms: Terms, seed: int) -> Plan:
    require(0 < len(offers) <= MOST_OFFERS, f"A campaign has from 1 to {MOST_OFFERS} offers.")
    require(len(offers) > 1 or not terms.split, "A random split needs two offers or more.")
    audience = audience.reached_by(offers)
    candidates = Candidates.of(audience, offers, terms.margin)
    designed = design(candidates, audience.basis, terms, seed)
    ranking = Ranking.of(candidates, designed.choice)
    return Plan(_forecast(audience, ranking, designed, terms), _chosen(ranking))


def _forecast(audience: Audience, ranking: Ranking, designed: Designed, terms: Terms) -> Forecast:
    candidates, choice, outlook = ranking.candidates, ranking.choice, audience.outlook
    lists = candidates.lists(choice.offer, choice.contacted)
    profits = outcomes.simulate(lists, outlook)
    sends = bool(choice.contacted.any())
    mean_lift = _mean_lift(lists if sends else candidates.stakes)
    reasons, rfm_order = ranking.obstacles(terms), segments.by_rfm(candidates.people)
    offer_plans = tuple(
        _offer_plan(
            audience,
            ranking,
            place,
            sent,
            alternatives.alone(candidates, place, designed.plain.held, terms),
        )
        for place, sent in enumerate(lists)
    )
    left_out = _left_out(audience, reasons)
    counted = [plan for plan in offer_plans if plan.contacts] or offer_plans
    return Forecast(
        offers=candidates.offers,
        terms=terms,
        outlook=outlook,
        customers=len(audience.people)
        + sum(audience.barred.values())
        + sum(step.customers for step in audience.removed),
        removed=audience.removed,
        warnings=audience.warnings,
        left_out=left_out,
        earnings=outcomes.earnings(lists, profits),
        offer_plans=offer_plans,
        bound=designed.plain.bound if designed.plain is choice else None,
        design=_test_design(ranking, designed),
        orders_anyway=float(ranking.p_without[choice.contacted].sum()),
        assumed_lift=mean_lift,
        break_even_lift=None if terms.prospects else _break_even(ranking, lists, terms),
        curve=alternatives.profit_curve(ranking, designed.plain.held),
        by_budget=alternatives.profit_by_budget(candidates, designed.plain.held),
        spread=outcomes.spread(profits),
        scenarios=sensitivity.scenarios(lists, mean_lift) if sends and not terms.prospects else (),
        sensitivities=sensitivity.sensitivities(lists, outlook.level_error) if sends else (),
        alternatives=alternatives.other_lists(ranking, designed, outlook, rfm_order),
        segments=segments.segment_plans(ranking, reasons, rfm_order),
        evidence=max((plan.knowledge.evidence for plan in counted), key=list(Evidence).index),
    )


def _chosen(ranking: Ranking) -> pd.DataFrame:
    candidates, choice, offer = ranking.candidates, ranking.choice, ranking.offer
    people, stakes = candidates.people, candidates.stakes
    columns = {
        "offer": offer,
        "household": candidates.households,
        "held_out": choice.held,
        "probability": choice.probability,
        "p_without": ranking.p_without,
        "p_with": candidates.under(offer, [each.expected.p_with for each in stakes]),
        "p_early": np.minimum(people["p_early"].to_numpy(float), ranking.p_without),
        "centre": candidates.under(offer, [each.centre for each in stakes]),
        "days_since": people["days_since"].to_numpy(),
        "order_value": ranking.order_value,
        "extra_spend": candidates.under(offer, [each.effect.extra_spend() for each in stakes]),
        "gain": ranking.gain,
    }
    return pd.DataFrame(columns, people.index).iloc[ranking.order()[: choice.chosen.sum()]]


def _offer_plan(
    audience: Audience, ranking: Ranking, place: int, sent: Stakes, alone: float
) -> OfferPlan:
    choice = ranking.choice
    return OfferPlan(
        contacts=len(sent),
        holdout=int((choice.held & (choice.offer == place)).sum()),
        cost=sent.offer.cash(len(sent)),
        discounts=float(sent.discounts(sent.expected).sum()),
        profit=sent.profit(sent.expected),
        alone=alone,
        p_without=float(sent.expected.p_without.sum() / max(len(sent), 1)),
        lift=_mean_lift([sent if len(sent) else ranking.candidates.stakes[place]]),
        knowledge=audience.basis.knowledge(sent.offer),
    )


def _test_design(ranking: Ranking, designed: Designed) -> TestDesign:
    choice, plain = designed.choice, designed.plain
    held = choice.chosen & choice.held
    return TestDesign(
        share=designed.share,
        explores=choice is not plain,
        doubtful=int((choice.contacted & ~plain.chosen).sum()),
        forgone=float(ranking.gain[held & (ranking.gain > 0)].sum()),
        detectable_lift=detectable_lift(ranking.candidates, choice),
    )


def _break_even(ranking: Ranking, lists: Sequence[Stakes], terms: Terms) -> float | None:
    if any(map(len, lists)):
        return break_even.of_lists(lists)
    candidates = ranking.candidates
    open_ = np.isfinite(candidates.worth) & ~ranking.choice.held[:, None]
    audiences = [each.take(rows) for each, rows in zip(candidates.stakes, open_.T, strict=True)]
    return break_even.of_best_list(audiences, terms.budget)


def _mean_lift(lists: Sequence[Stakes]) -> float:
    ratios = np.concatenate([each.effect.odds_ratio for each in lists])
    offer = lists[0].offer
    return float(
        (ratios if len(ratios) else lift.centre(offer, np.full(1, offer.percent_off))).mean()
    )


def _left_out(audience: Audience, reasons: Ints) -> tuple[LeftOut, ...]:
    counts = Counter(audience.barred)
    counts[Obstacle.SHARED] = len(audience.people) - len(reasons)
    for place, customers in enumerate(np.bincount(reasons[reasons != CHOSEN])):
        counts[OBSTACLES[place]] += int(customers)
    return tuple(LeftOut(obstacle, counts[obstacle]) for obstacle in Obstacle if counts[obstacle])
