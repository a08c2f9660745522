"""From a scored audience and an offer to a list and its forecast."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.planning import break_even, lift, outcomes, segments
from planner.planning.basis import Assumed, Basis
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.offer import Offer
from planner.planning.ranking import CHOSEN, OBSTACLES, Limit, Ranking, obstacles
from planner.planning.results import (
    Alternative,
    CurvePoint,
    Earnings,
    Forecast,
    LeftOut,
    Obstacle,
    Rule,
    Scenario,
)
from planner.planning.terms import Terms
from planner.scoring.results import Outlook

_CURVE_POINTS = 120


@dataclass(frozen=True)
class Audience:
    people: pd.DataFrame
    """Those who may be contacted, indexed by customer key: `OrderForecast.customers`' columns,
    `p_early` (the chance of ordering while the lift acts), `household`, and `destination` (people
    who share one get a single message). The last two are whole numbers."""
    barred: Mapping[Obstacle, int]
    """How many others may not be, and why."""
    outlook: Outlook
    basis: Basis = field(default_factory=Assumed)


@dataclass(frozen=True)
class Plan:
    forecast: Forecast
    chosen: pd.DataFrame
    """Best first, indexed by customer key: `household`, `held_out`, `probability` (of being
    contacted), `p_without`, `p_with`, `order_value`, `extra_spend` and `gain`."""


def make_plan(audience: Audience, offer: Offer, terms: Terms, seed: int) -> Plan:
    ranking = Ranking.of(audience.people, audience.basis, offer, terms, seed)
    limit = Limit.of(offer, terms.budget, len(ranking))
    reasons = obstacles(ranking, limit, terms.everyone)
    chosen = np.flatnonzero(reasons == CHOSEN)
    contacts = ranking.contacted(chosen)
    if len(chosen) and not len(contacts):
        # The lot fell on all of a tiny list. A holdout with nobody to compare it to is no test.
        whole = make_plan(audience, offer, replace(terms, holdout=0), seed)
        return replace(whole, forecast=replace(whole.forecast, terms=terms))

    stakes = ranking.stakes.take(contacts)
    profits = outcomes.simulate(stakes, audience.outlook)
    assumed_lift = _mean_lift(stakes if len(contacts) else ranking.stakes)
    forecast = Forecast(
        offer=offer,
        terms=terms,
        outlook=audience.outlook,
        customers=len(audience.people) + sum(audience.barred.values()),
        left_out=_left_out(audience, reasons),
        earnings=_earnings(ranking, contacts, profits),
        holdout=len(chosen) - len(contacts),
        orders_anyway=float(ranking.chances.p_without[contacts].sum()),
        assumed_lift=assumed_lift,
        break_even_lift=(
            None
            if terms.prospects
            else break_even.of_list(stakes)
            if len(contacts)
            else break_even.of_best_list(ranking.stakes.take(~ranking.held), limit.contacts)
        ),
        curve=_curve(ranking, len(contacts)),
        spread=outcomes.spread(profits),
        scenarios=_scenarios(stakes, assumed_lift) if len(contacts) and not terms.prospects else (),
        alternatives=_alternatives(ranking, len(contacts), audience.outlook),
        segments=segments.segment_plans(ranking, reasons),
        evidence=audience.basis.evidence(offer),
    )
    return Plan(forecast, _chosen(ranking, chosen).assign(probability=1 - terms.holdout))


def _chosen(ranking: Ranking, rows: NDArray[np.intp]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "household": ranking.people["household"].to_numpy()[rows],
            "held_out": ranking.held[rows],
            "p_without": ranking.chances.p_without[rows],
            "p_with": ranking.chances.p_with[rows],
            "order_value": ranking.stakes.order_value[rows],
            "extra_spend": 0.0,
            "gain": ranking.gain[rows],
        },
        index=ranking.people.index[rows],
    )


def _earnings(ranking: Ranking, contacts: NDArray[np.intp], profits: Floats) -> Earnings:
    stakes, chances = ranking.stakes.take(contacts), ranking.chances.take(contacts)
    setup = stakes.offer.setup if len(contacts) else 0.0
    profit = float(ranking.gain[contacts].sum()) - setup
    low, high = np.quantile(profits, (0.1, 0.9))
    return Earnings(
        contacts=len(contacts),
        cost=round(len(contacts) * stakes.offer.cost + setup, 6),
        discounts=float(stakes.discounts(chances).sum()),
        extra_orders=float((chances.p_with - chances.p_without).sum()),
        extra_sales=float(stakes.extra_sales(chances).sum()),
        profit=profit,
        # On a tiny list, one rare order can put the mean outside the middle 80%.
        profit_low=min(float(low), profit),
        profit_high=max(float(high), profit),
        chance_of_loss=float((profits < 0).mean()),
    )


def _mean_lift(stakes: Stakes) -> float:
    if not len(stakes):
        return float(lift.centre(stakes.offer, np.full(1, stakes.offer.percent_off))[0])
    return float(stakes.effect.odds_ratio.mean())


def _left_out(audience: Audience, reasons: NDArray[np.int64]) -> tuple[LeftOut, ...]:
    counts = Counter(audience.barred)
    counts[Obstacle.SHARED] = len(audience.people) - len(reasons)
    for place, customers in enumerate(np.bincount(reasons[reasons != CHOSEN])):
        counts[OBSTACLES[place]] += int(customers)
    return tuple(LeftOut(obstacle, counts[obstacle]) for obstacle in Obstacle if counts[obstacle])


def _curve(ranking: Ranking, contacts: int) -> tuple[CurvePoint, ...]:
    profit = np.append(0.0, np.cumsum(ranking.gain[~ranking.held]) - ranking.stakes.offer.setup)
    everyone = len(profit) - 1
    depths = np.linspace(0, everyone, _CURVE_POINTS).astype(int)
    depths = np.union1d(depths, [min(1, everyone), contacts, profit.argmax()])
    return tuple(CurvePoint(int(depth), float(profit[depth])) for depth in depths)


def _scenarios(contacts: Stakes, assumed: float) -> tuple[Scenario, ...]:
    """No effect, then half, all and twice the assumed one."""
    ratios = sorted({max(1 + (assumed - 1) * times, 0.1) for times in (0, 0.5, 1, 2)})
    return tuple(Scenario(ratio, break_even.profit_at(contacts, ratio)) for ratio in ratios)


def _alternatives(ranking: Ranking, contacts: int, outlook: Outlook) -> tuple[Alternative, ...]:
    """The usual ways to choose, with the same offer and holdout but no budget."""
    lists = {
        Rule.EVERYONE: ranking.contacted(np.arange(len(ranking))),
        Rule.RFM_FIFTH: ranking.contacted(segments.best_fifth(ranking)),
    }
    if 0 < contacts < len(lists[Rule.EVERYONE]):
        lists[Rule.RFM_SAME_COST] = ranking.contacted(segments.by_rfm(ranking))[:contacts]
    return tuple(
        Alternative(
            name, _earnings(ranking, rows, outcomes.simulate(ranking.stakes.take(rows), outlook))
        )
        for name, rows in lists.items()
        if len(rows)
    )
