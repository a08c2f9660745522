"""The PDFs of a campaign and of a period."""

from dataclasses import replace
from datetime import date

from planner.common.figures import day
from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.exporting.pdf.exhibit_report import Heading, render_exhibits
from planner.exporting.pdf.plan_report import render_plan
from planner.exporting.pdf.result_report import render_result
from planner.exporting.pdf.saving import write_rendered
from planner.exporting.report import Paper, PlanReport
from planner.measuring.campaign.results import Period
from planner.reports.campaigns import period as period_wording
from planner.reports.exhibits import Verdict
from planner.store.db.workspace import Workspace
from planner.workflows.campaigns.measure import measure, notices
from planner.workflows.campaigns.plan import up_to_date
from planner.workflows.insights import segments
from planner.workflows.workspace.letterhead import stationery
from planner.workflows.workspace.overview import overview


def write_report(
    workspace: Workspace,
    name: str,
    target: Target,
    paper: Paper | None = None,
    progress: Progress = silent,
) -> tuple[str, ...]:
    """The plan; once there is something to measure, the result first. Returns notices."""
    target.check((".pdf",))
    with stationery(workspace) as letterhead:
        campaign = up_to_date(workspace, name, progress)
        shop = overview(workspace)
        result = measure(workspace, name, progress) if campaign.launched else None
        by_segment = segments.of_campaign(workspace, name, progress)
        progress("Drawing the report", 1)
        report = PlanReport(
            campaign=campaign.name,
            shop=letterhead,
            money=shop.money,
            forecast=campaign.forecast,
            prepared=date.today(),
            delivery=campaign.delivery,
            notices=(
                *campaign.forecast.warnings,
                *shop.notices(campaign.forecast.outlook.as_of, campaign.delivery),
            ),
            segments=tuple(by_segment),
        )
        paper = paper or Paper.usual_with(shop.money)
        if result and result.worth_reporting:
            return write_rendered(render_result(result, report, notices(shop), paper), target)
        return write_rendered(render_plan(report, paper), target)


def write_period(
    workspace: Workspace, period: Period, target: Target, paper: Paper | None = None
) -> tuple[str, ...]:
    """Returns notices for the user."""
    target.check((".pdf",))
    shop = overview(workspace)
    with stationery(workspace) as letterhead:
        heading = Heading(
            title="What the campaigns earned",
            kind="Results",
            subject=period_wording.dates(period),
            status=f"Measured {day(date.today())}",
        )
        exhibits = [
            replace(each, warnings=(*each.warnings, *notices(shop)))
            if isinstance(each, Verdict)
            else each
            for each in period_wording.exhibits(period, shop.money)
        ]
        paper = paper or Paper.usual_with(shop.money)
        return write_rendered(
            render_exhibits(letterhead, heading, exhibits, shop.money, paper), target
        )
