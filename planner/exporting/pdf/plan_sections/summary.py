"""Page one, which a stakeholder can read without the rest."""

import textwrap

from planner.common.figures import day
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Columns, Gap, Rule, Stack, grid
from planner.exporting.pdf.parts import cautions, masthead, statement, tile
from planner.exporting.pdf.plan_sections.audience import funnel
from planner.exporting.pdf.plan_sections.profit_curve import profit_curve
from planner.exporting.pdf.text import RIGHT, Line, Text, heading
from planner.exporting.report import PlanReport
from planner.planning.results import Evidence
from planner.reports.campaigns.assumptions import Assumptions
from planner.reports.campaigns.exclusions import Exclusions
from planner.reports.campaigns.plan import PlanWording

_MARKS = {
    Evidence.ASSUMED: "ASSUMED, NOT MEASURED",
    Evidence.RESPONSE: "FROM A PAST CAMPAIGN, WITH NO CONTROL",
    Evidence.MEASURED: "DRAWS ON YOUR OWN TESTS",
}


def summary(report: PlanReport, wording: PlanWording) -> Block:
    forecast = report.forecast
    return Stack(
        _masthead(report),
        Stack(_recommendation(wording, report), *cautions(report.notices)),
        _key_figures(wording),
        profit_curve(forecast, report.money)
        if forecast.reachable
        else funnel(Exclusions(forecast, report.money)),
        _assumptions(wording),
        between=Gap(13, give=14),
    )


def status(report: PlanReport) -> str:
    return "Draft" if report.delivery is None else f"Delivery {day(report.delivery)}"


def _masthead(report: PlanReport) -> Block:
    forecast = report.forecast
    facts = (
        f"Orders up to {day(forecast.outlook.as_of)}",
        f"{forecast.terms.days}-day forecast",
        f"Prepared {day(report.prepared)}",
    )
    first, *others = forecast.sent
    subject = f"Offer: {first.name}, by {first.channel.label}"
    if others:
        subject = textwrap.shorten("Offers: " + " · ".join(o.name for o in forecast.sent), 190)
    return masthead(report.shop, "Campaign plan", status(report), report.campaign, subject, facts)


def _recommendation(wording: PlanWording, report: PlanReport) -> Block:
    pays = wording.forecast.earnings.profit > 0
    colours = (theme.TEAL, theme.TEAL_WASH) if pays else (theme.LOSS, theme.LOSS_WASH)
    label = "RECOMMENDATION AT LAUNCH" if report.delivery else "RECOMMENDATION"
    return statement(label, wording.recommendation(), *colours)


def _key_figures(wording: PlanWording) -> Block:
    forecast = wording.forecast
    profit, *others = wording.key_figures()
    tiles = [
        tile(profit, theme.FIGURE.coloured(theme.tone(forecast.earnings.profit))),
        *(tile(figure) for figure in others),
    ]
    mark = _MARKS[forecast.evidence]
    caveat = Stack(Gap(3.5), Line(mark, theme.EYEBROW.coloured(theme.TEAL), RIGHT))
    return Stack(Columns(heading("Key figures"), caveat), grid(tiles, 3, Gap(7, give=6)))


def _assumptions(wording: PlanWording) -> Block:
    style = theme.NOTE.coloured(theme.INK)
    points = [
        Stack(Rule(), Gap(4), Text(point, style))
        for point in Assumptions(wording.forecast, wording.money).points()
    ]
    across = 3 if len(points) == 3 else 2
    return Stack(heading("What is assumed"), grid(points, across, Gap(6, give=3)))
