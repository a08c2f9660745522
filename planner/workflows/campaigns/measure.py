"""What launched campaigns earned."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd

from planner.common import figures
from planner.common.entry import require
from planner.common.progress import Progress, silent
from planner.common.units import day_date, day_number
from planner.domain.offer import Offer
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.results import Expected, Period, Result, Source, Window
from planner.measuring.campaign.rewards import Sent
from planner.measuring.campaign.tiers import tiers
from planner.measuring.estimate import Estimate
from planner.planning.results import Forecast
from planner.store.campaigns import campaigns, outcomes, responders, windows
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

    listed = responders.days_listed(db, row)
    source, on_record = _source(db, row, listed, sponsored)
    responses = outcomes.listed_sales(db, row)
    orders = outcomes.ordered(db, row) if source is Source.ORDERS else responses
    orders = orders.assign(household=orders["rank"].map(people["household"]))
    bringing = orders[orders["purchase"]] if listed is None else responses
    people["responded"] = people.index.isin(bringing["rank"])
    if source is Source.REDEEMERS or (source is Source.ORDERS and listed == len(days)):
        orders["redeemed"] = orders["household"].isin(responses["rank"].map(people["household"]))
    else:
        orders["redeemed"] = _used_code(orders, people, forecast)

    comparable = source is Source.RESPONDERS or (source is Source.ORDERS and on_record > 0)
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


def _source(
    db: Transaction, row: CampaignRow, listed: int | None, sponsored: list[bool]
) -> tuple[Source, int]:
    """What to count sales from, and how many of the window's days that covers."""
    on_record = outcomes.days_on_record(db, row)
    if outcomes.goes_by_list(db, row):
        return Source.RESPONDERS, on_record
    if listed is None:
        return Source.ORDERS, on_record
    if not on_record or all(sponsored):
        return Source.REDEEMERS, listed
    return Source.ORDERS, min(on_record, listed) if any(sponsored) else on_record


def _used_code(
    orders: pd.DataFrame, people: pd.DataFrame, forecast: Forecast
) -> "pd.Series[float]":
    """NaN for an offer whose code is on no order, since the export may not show codes."""
    offer = orders["rank"].map(people["offer"])
    codes = [each.code.casefold() for each in forecast.offers]
    written = orders["code"].str.casefold().str.split(r"\s*[,;|]\s*", regex=True)
    used = pd.Series(
        [bool(codes[n]) and codes[n] in each for n, each in zip(offer, written, strict=True)],
        orders.index,
        float,
    )
    return used.where(used.groupby(offer).transform("max") > 0, np.nan)


def _sent(forecast: Forecast, people: pd.DataFrame) -> list[Sent]:
    usual = people.groupby("offer")["order_value"].mean()
    offers = [_on_whole_order(each, usual.get(n, 0.0)) for n, each in enumerate(forecast.offers)]
    return [
        Sent(
            name=offer.name,
            cost=plan.cost,
            forecast_profit=plan.profit,
            percent_off=offer.percent_off,
            amount_off=offer.amount_off,
            gift=offer.gift,
            points=offer.points,
            min_spend=offer.min_spend,
            use=offer.use,
            payment=offer.payment,
        )
        for offer, plan in zip(offers, forecast.offer_plans, strict=True)
    ]


def _on_whole_order(offer: Offer, usual: float) -> Offer:
    """A share of some goods is no share of the order, so it counts as its usual amount."""
    if not offer.goods:
        return offer
    off, gift = offer.amount_off + offer.percent_off * usual, offer.gift + offer.points * usual
    return replace(offer, percent_off=0, points=0, amount_off=off, gift=gift)
