"""A campaign, printed."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from planner.cli.kit import exhibits, hints, output
from planner.common import figures
from planner.common.figures import Money
from planner.planning.results import Earnings
from planner.reports.campaigns.plan import PlanWording
from planner.reports.campaigns.plan_details import details
from planner.workflows.workspace import overview

if TYPE_CHECKING:
    from planner.workflows.campaigns.campaigns import Campaign
    from planner.workflows.workspace.opening import Workspace


def show_saved(
    workspace: "Workspace", campaign: "Campaign", as_json: bool, brief: bool = False
) -> None:
    """With its notices before it, and the next step after it."""
    shop, forecast = overview.overview(workspace), campaign.forecast
    output.notify(shop.cautions(forecast, campaign.launched))
    show(campaign, shop.money, as_json, brief)
    if not as_json:
        hints.after_plan(campaign)


def show(campaign: "Campaign", money: Money, as_json: bool, brief: bool = False) -> None:
    if as_json:
        output.print_json(as_object(campaign, money))
        return
    forecast = campaign.forecast
    wording = PlanWording(forecast, money)
    day = campaign.delivery or forecast.deliver
    delivery = f", delivery {figures.day(day)}" if day else ""
    as_of = figures.day(forecast.outlook.as_of)
    output.say(f"{campaign.name} ({campaign.status}, as of {as_of}{delivery})")
    exhibits.show([wording.verdict(), wording.key_figures()], money)
    if not brief:
        exhibits.show(details(forecast, money), money)
        # The details fill more than a screen, and the answer must be what is left in sight.
        output.say("", wording.recommendation(), style="bold")


def as_object(campaign: "Campaign", money: Money) -> dict[str, object]:
    forecast = campaign.forecast
    break_even = forecast.break_even_lift
    return {
        "name": campaign.name,
        "status": campaign.status,
        "offers": [
            {"name": offer.name, **asdict(plan)}
            for offer, plan in zip(forecast.offers, forecast.offer_plans, strict=True)
        ],
        "upper_bound": forecast.bound,
        "test": asdict(forecast.design),
        "by_budget": [asdict(point) for point in forecast.by_budget],
        "sensitivities": [
            {"doubt": each.assumption, "low": each.low, "high": each.high}
            for each in forecast.sensitivities
        ],
        "removed": [asdict(step) for step in forecast.removed],
        "as_of": forecast.outlook.as_of,
        "days": forecast.terms.days,
        "delivery": campaign.delivery,
        "deliver": campaign.delivery or forecast.deliver,
        "billed": campaign.billed,
        "recommendation": PlanWording(forecast, money).recommendation(),
        **_earnings(forecast.earnings),
        "holdout": forecast.holdout,
        "evidence": forecast.evidence,
        "lift": round(forecast.assumed_lift - 1, 4),
        "break_even_lift": break_even and round(break_even - 1, 4),
        "alternatives": [
            {"name": other.name, **_earnings(other.earnings)} for other in forecast.alternatives
        ],
        "left_out": {part.reason.name.lower(): part.customers for part in forecast.left_out},
        "curve": [[point.contacts, round(point.profit, 2)] for point in forecast.curve],
    }


def _earnings(earnings: Earnings) -> dict[str, float]:
    return {key: round(value, 4) for key, value in asdict(earnings).items() if value is not None}
