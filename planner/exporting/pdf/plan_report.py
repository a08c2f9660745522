"""A campaign's plan as a PDF."""

from planner.common.figures import Money, day
from planner.exporting.pdf.document import Document, RenderedPdf
from planner.exporting.pdf.exhibit_report import exhibit_blocks, exhibit_text
from planner.exporting.pdf.plan_sections.audience import audience
from planner.exporting.pdf.plan_sections.method import method
from planner.exporting.pdf.plan_sections.outcomes import outcomes
from planner.exporting.pdf.plan_sections.record import record
from planner.exporting.pdf.plan_sections.summary import status, summary
from planner.exporting.pdf.sections import Section, section
from planner.exporting.pdf.typefaces import unprintable
from planner.exporting.report import Paper, PlanReport
from planner.planning.results import Forecast
from planner.reports.campaigns import plan_details
from planner.reports.campaigns.exclusions import Exclusions
from planner.reports.campaigns.plan import PlanWording


def render_plan(report: PlanReport, paper: Paper) -> RenderedPdf:
    return RenderedPdf(plan_document(report).render(paper), unprintable(plan_text(report)))


def plan_document(report: PlanReport) -> Document:
    forecast = report.forecast
    wording = PlanWording(forecast, report.money)
    # With nobody to contact there are no outcomes, and page one shows the audience.
    by_segment = exhibit_blocks(report.segments, report.money)
    choices = (
        [outcomes(wording), [*audience(Exclusions(report.forecast, report.money)), *by_segment]]
        if forecast.reachable
        else []
    )
    checked = [] if forecast.terms.model else [record(forecast.outlook)]
    return Document(
        title=f"{report.campaign}: campaign plan",
        author=report.shop.name,
        names=tuple(filter(None, (report.campaign, report.shop.name))),
        status=f"{status(report)} · Orders up to {day(forecast.outlook.as_of)}",
        front=summary(report, wording),
        sections=[*choices, *_decisions(forecast, report.money), *checked, method(forecast)],
    )


def plan_text(report: PlanReport) -> str:
    """All that the user may have typed, to check with `unprintable`."""
    typed = (report.campaign, report.shop.name, report.money.currency, *_named(report.forecast))
    return " ".join((*typed, *report.notices, exhibit_text(report.segments)))


def _decisions(forecast: Forecast, money: Money) -> list[Section]:
    if not forecast.sends:
        return []
    parts = (
        plan_details.by_offer,
        plan_details.test_design,
        plan_details.by_budget,
        plan_details.sensitivities,
    )
    blocks = exhibit_blocks([shown for part in parts for shown in part(forecast, money)], money)
    return [section("The test and the budget", "", *blocks)]


def _named(forecast: Forecast) -> list[str]:
    offers = (offer.name for offer in forecast.offers)
    return [*offers, forecast.terms.model, *(step.why for step in forecast.removed)]
