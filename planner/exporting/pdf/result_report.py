"""A campaign's result as a PDF, followed by the plan that it is held against."""

from dataclasses import replace

from planner.common.figures import count, counted, day
from planner.exporting.pdf import parts
from planner.exporting.pdf.document import RenderedPdf
from planner.exporting.pdf.exhibit_report import exhibit_blocks, exhibit_text
from planner.exporting.pdf.layout import Gap, Stack
from planner.exporting.pdf.plan_report import plan_document, plan_text
from planner.exporting.pdf.sections import section
from planner.exporting.pdf.typefaces import unprintable
from planner.exporting.report import Paper, PlanReport
from planner.measuring.campaign.results import Result
from planner.reports.campaigns.result import ResultWording


def render_result(
    result: Result, report: PlanReport, notices: tuple[str, ...], paper: Paper
) -> RenderedPdf:
    wording, overall = ResultWording(result, report.money), result.effects.overall
    status = f"Measured {day(report.prepared)}"
    masthead = parts.masthead(
        report.shop,
        "Campaign result",
        status,
        result.campaign,
        ", ".join(offer.name for offer in result.effects.offers),
        (
            wording.dates(),
            counted(overall.contacts, "contact"),
            f"{count(overall.holdout)} held out",
        ),
    )
    answer, *summary = exhibit_blocks(wording.summary(), report.money)
    details = exhibit_blocks(wording.details(), report.money)
    plan = plan_document(report)
    document = replace(
        plan,
        title=f"{result.campaign}: campaign result",
        status=status,
        front=Stack(
            masthead, Stack(answer, *parts.cautions(notices)), *summary, between=Gap(18, give=16)
        ),
        sections=[
            section("The result in detail", "", *details),
            [plan.front] if plan.front else [],
            *plan.sections,
        ],
    )
    typed = f"{plan_text(report)} {exhibit_text(wording.exhibits())}"
    return RenderedPdf(document.render(paper), unprintable(typed))
