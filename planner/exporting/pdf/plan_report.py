"""A campaign's plan as a PDF."""

from planner.common.figures import day
from planner.exporting.pdf.document import Document, RenderedPdf
from planner.exporting.pdf.plan_sections.audience import audience
from planner.exporting.pdf.plan_sections.method import method
from planner.exporting.pdf.plan_sections.outcomes import outcomes
from planner.exporting.pdf.plan_sections.record import record
from planner.exporting.pdf.plan_sections.summary import status, summary
from planner.exporting.pdf.typefaces import unprintable
from planner.exporting.report import Paper, PlanReport
from planner.planning.wording import Wording


def render_plan(report: PlanReport, paper: Paper) -> RenderedPdf:
    forecast = report.forecast
    wording = Wording(forecast, report.money)
    # With nobody to contact there are no outcomes, and page one shows the audience.
    choices = [outcomes(wording), audience(wording)] if forecast.reachable else []
    document = Document(
        title=f"{report.campaign}: campaign plan",
        author=report.shop,
        names=tuple(filter(None, (report.campaign, report.shop))),
        status=f"{status(report)} · Orders up to {day(forecast.outlook.as_of)}",
        front=summary(report, wording),
        sections=[*choices, record(forecast.outlook), method(forecast)],
    )
    typed = (report.campaign, report.shop, forecast.offer.name, report.money.currency)
    return RenderedPdf(document.render(paper), unprintable(" ".join((*typed, *report.notices))))
