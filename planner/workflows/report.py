"""A campaign's PDF."""

from datetime import date

from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.exporting.pdf.plan_report import render_plan
from planner.exporting.report import Paper, PlanReport
from planner.store.workspace import Workspace
from planner.workflows.overview import overview
from planner.workflows.plan import up_to_date


def write_report(
    workspace: Workspace,
    name: str,
    target: Target,
    paper: Paper | None = None,
    progress: Progress = silent,
) -> tuple[str, ...]:
    """Returns notices for the user."""
    target.check((".pdf",))
    campaign = up_to_date(workspace, name, progress)
    shop = overview(workspace)
    progress("Drawing the report", 1)
    report = PlanReport(
        campaign=campaign.name,
        shop=shop.name,
        money=shop.money,
        forecast=campaign.forecast,
        prepared=date.today(),
        delivery=campaign.delivery,
        notices=shop.notices(campaign.forecast.outlook.as_of, campaign.delivery),
    )
    pdf = render_plan(report, paper or Paper.usual_with(shop.money))
    with target.writing() as path:
        path.write_bytes(pdf.content)
    if pdf.unprintable:
        return (f"The report's font cannot print these characters: {pdf.unprintable}",)
    return ()
