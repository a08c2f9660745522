"""Reports on made-up audiences."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from planner.common.figures import Money
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.rfm import Rfm
from planner.domain.terms import Terms
from planner.exporting.pdf.document import render
from planner.exporting.report import Letterhead, Paper
from planner.planning.candidates import Audience
from planner.planning.plan import make_plan
from planner.planning.results import ExclusionReason, Forecast
from planner.reports.campaigns.plan_report import report
from planner.scoring.results import Backtest, Outlook, RankingRecord

POSTCARD = Offer("Spring postcard", Channel.MAIL, cost=0.7, setup=40, percent_off=0.1)
TERMS = Terms(margin=0.55)


@dataclass(frozen=True)
class Planned:
    forecast: Forecast
    campaign: str = "Spring mailing"
    shop: str = "Corner Pantry"
    currency: str = "USD"
    delivery: date | None = None
    notices: tuple[str, ...] = ()

    @property
    def money(self):
        return Money(self.currency)

    def rendered(self, paper=Paper.A4):
        worded = report(self.campaign, self.forecast, self.money, self.delivery, self.notices)
        return render(worded, Letterhead(self.shop), paper)


def ranking(steepness):
    return RankingRecord(0.8, tuple((1 - (1 - np.linspace(0, 1, 21)) ** steepness).tolist()))


BACKTEST = Backtest(
    date(2026, 1, 30), 30, 3000, 310, 325.0, 21e3, 22e3, ranking(5), ranking(3.2), ranking(3.9)
)


def plan_report(
    customers=3000,
    offer=POSTCARD,
    terms=TERMS,
    backtest=BACKTEST,
    order_value=70,
    others=(),
    **changes,
):
    random = np.random.default_rng(1)
    chance = random.beta(0.6, 5, customers)
    people = pd.DataFrame(
        {
            "p_buy": chance,
            "p_early": chance,
            "expected_orders": 1.2 * chance,
            "order_value": order_value * random.lognormal(0, 0.4, customers),
            "orders": random.poisson(1 + 12 * chance),
            "days_since": (random.exponential(15, customers) / (chance + 0.03)).astype(int),
            "rfm": chance + random.normal(0, 0.1, customers),
            "household": np.arange(customers),
            f"destination:{offer.channel}": np.arange(customers),
        }
    )
    people["segment"] = Rfm.of(*(people[n] for n in ("days_since", "orders", "rfm"))).segments
    outlook = Outlook(date(2026, 3, 1), 30, 320, 270, 380, 22e3, 0.12, 0.4, backtest)
    audience = Audience(
        people, {ExclusionReason.OPTED_OUT: 120, ExclusionReason.NO_DETAILS: 340}, outlook
    )
    return Planned(make_plan(audience, [offer, *others], terms, seed=1).forecast, **changes)


def named(name, **changes):
    """A report whose campaign, shop and offer all have that name."""
    return plan_report(offer=replace(POSTCARD, name=name), campaign=name, shop=name, **changes)


CASES = {
    "usual": plan_report,
    "budget": lambda: plan_report(terms=Terms(0.55, budget=250), currency=""),
    "do not send": lambda: plan_report(offer=replace(POSTCARD, cost=40)),
    "nobody reachable": lambda: plan_report(customers=0),
    "no backtest": lambda: plan_report(backtest=None, shop=""),
    "three customers": lambda: plan_report(
        customers=3, offer=Offer("Note", Channel.EMAIL, cost=0), backtest=None
    ),
    "one customer": lambda: plan_report(customers=1, terms=Terms(0.55, holdout=0.9)),
    "billions": lambda: plan_report(
        offer=replace(POSTCARD, cost=2e6), order_value=2e8, currency="CHF"
    ),
    "losing everyone": lambda: plan_report(
        offer=replace(POSTCARD, cost=3), terms=Terms(0.55, everyone=True)
    ),
    "eight offers": lambda: plan_report(
        offer=replace(POSTCARD, setup=0, max_contacts=40),
        others=[
            replace(POSTCARD, name=f"Card {n} " * 9, setup=0, use=n / 20, max_contacts=40)
            for n in range(7)
        ],
    ),
    "long names": lambda: named("W" * 80, notices=("These orders are 200 days old. " * 6,) * 4),
}
