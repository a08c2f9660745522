"""What launched campaigns earned."""

from datetime import date

import pandas as pd

from planner.common import figures
from planner.common.entry import require
from planner.common.progress import Progress, silent
from planner.common.units import day_date, day_number
from planner.domain.rewards import on_whole_order
from planner.measuring.campaign import attribution
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.results import Expected, Period, Result, SalesSource, Window
from planner.measuring.campaign.rewards import Sent
from planner.measuring.campaign.tiers import tiers
from planner.measuring.estimate import Estimate
from planner.planning.results import Forecast
from planner.store.campaigns import campaigns, outcomes, windows
from planner.store.db import named
from planner.store.db.workspace import Transaction, Workspace
from planner.store.tables.campaigns import CampaignRow
from planner.store.workspace import shop
from planner.workflows.campaigns.campaigns import require_in_sight
from planner.workflows.workspace.overview import Overview


def measure(workspace: Workspace, name: str, progress: Progress = silent) -> Result:
    progress("Measuring", 0)
    with workspace.reading() as db:
        return _result(db, named.get(db, CampaignRow, name))


def measure_period(
    workspace: Workspace,
    first: date | None = None,
    last: date | None = None,
    progress: Progress = silent,
) -> Period:
    """Every campaign that was delivered on these days."""
    start, end = day_number(first or date.min), day_number(last or date.max)
    require(start <= end, "The period ends before it starts. Swap the two dates.")
    with workspace.reading() as db:
        rows = [row for row in windows.launched(db) if start <= windows.days(db, row)[0] <= end]
        results: list[Result] = []
        for row in rows:
            progress("Measuring", len(results) / len(rows))
            results.append(_result(db, row))
    return Period(first, last, tuple(results))


def move_delivery(workspace: Workspace, name: str, delivery: date) -> None:
    """The mailing slipped. Both groups are then counted from the new day."""
    with workspace.writing() as db:
        row = named.get(db, CampaignRow, name)
        campaign = campaigns.campaign_of(db, row)
        require(campaign.launched, f"“{row.name}” is a draft. Give its date when you launch it.")
        assert campaign.delivery is not None
        as_of = campaign.forecast.outlook.as_of
        # Otherwise the orders that chose the list would be counted as its result.
        require(
            delivery >= min(as_of, campaign.delivery),
            f"The list was chosen from orders up to {figures.day(as_of)}, so it cannot have been "
            f"delivered on {figures.day(delivery)}. Give a later date.",
        )
        require_in_sight(delivery)
        row.delivery_day = day_number(delivery)
        shop.outdate_drafts(db)  # Their rest periods and holdouts go by this date.


def notices(about: Overview) -> tuple[str, ...]:
    """A result does not go stale as a plan does, so only the demo has one."""
    return about.notices() if about.made_up else ()


def _result(db: Transaction, row: CampaignRow) -> Result:
    days, forecast = windows.days(db, row), campaigns.campaign_of(db, row).forecast
    people = outcomes.drawn(db, row).set_index("rank")
    people["offer"] = people["offer_id"].map(outcomes.offer_places(db, row))
    tiered_by, people["tier"] = tiers(
        people, outcomes.attributes_at_launch(db, row).reindex(people.index)
    )
    sponsored = [forecast.offers[place].payment > 0 for place in people["offer"].unique()]

    listed = windows.days_listed(db, row)
    source, on_record = attribution.sales_source(
        windows.days_on_record(db, row), listed, windows.goes_by_list(db, row), sponsored
    )
    responses = outcomes.listed_sales(db, row)
    orders = outcomes.ordered(db, row) if source is SalesSource.ORDERS else responses
    orders = orders.assign(household=orders["rank"].map(people["household"]))
    bringing = orders[orders["purchase"]] if listed is None else responses
    people["responded"] = people.index.isin(bringing["rank"])
    if source is SalesSource.REDEEMERS or (source is SalesSource.ORDERS and listed == len(days)):
        orders["redeemed"] = orders["household"].isin(responses["rank"].map(people["household"]))
    else:
        codes = [offer.code for offer in forecast.offers]
        offer = orders["rank"].map(people["offer"])
        orders["redeemed"] = attribution.used_code(orders["code"], offer, codes)

    comparable = source is SalesSource.RESPONDERS or (
        source is SalesSource.ORDERS and on_record > 0
    )
    margin, plan = forecast.terms.margin, forecast.earnings
    return Result(
        campaign=row.name,
        window=Window(day_date(days[0]), len(days), on_record),
        source=source,
        margin=margin,
        expected=Expected(
            Estimate(plan.profit, plan.profit_low, plan.profit_high),
            plan.extra_orders,
            plan.extra_sales,
        ),
        effects=Tally(
            people, orders, _sent(forecast, people), margin, comparable=comparable
        ).effects(),
        tiered_by=tiered_by,
        overlaps=tuple(windows.overlaps(db, row)),
        responses_assumed=any(sponsored) and listed is None,
    )


def _sent(forecast: Forecast, people: pd.DataFrame) -> list[Sent]:
    usual = people.groupby("offer")["order_value"].mean()
    return [
        Sent(on_whole_order(offer, usual.get(place, 0.0)), plan.cost, plan.profit)
        for place, (offer, plan) in enumerate(
            zip(forecast.offers, forecast.offer_plans, strict=True)
        )
    ]
