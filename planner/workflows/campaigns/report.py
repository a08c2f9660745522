"""The PDFs of a campaign and of a period."""

from planner.common.progress import Progress, silent
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.measuring.campaign.results import Period
from planner.reports.campaigns import period as period_wording
from planner.reports.campaigns import plan_report
from planner.reports.campaigns.result import ResultWording
from planner.reports.exhibits import Report
from planner.store.db.workspace import Workspace
from planner.workflows.campaigns.measure import measure, notices
from planner.workflows.campaigns.plan import up_to_date
from planner.workflows.insights import segments
from planner.workflows.printing import write_pdf
from planner.workflows.workspace.overview import Overview


def write_report(
    workspace: Workspace,
    name: str,
    target: Target,
    paper: Paper | None = None,
    progress: Progress = silent,
) -> tuple[str, ...]:
    """The plan; once there is something to measure, the result first. Returns notices."""

    def word(shop: Overview) -> Report:
        campaign = up_to_date(workspace, name, progress)
        forecast, delivery = campaign.forecast, campaign.delivery
        result = measure(workspace, name, progress) if campaign.launched else None
        tiers = segments.of_campaign(workspace, name, progress)
        progress("Drawing the report", 1)
        stale = shop.cautions(forecast, campaign.launched)
        plan = plan_report.report(campaign.name, forecast, shop.money, delivery, stale, tiers)
        if result and result.worth_reporting:
            return ResultWording(result, shop.money).report(notices(shop), plan)
        return plan

    return write_pdf(workspace, word, target, paper)


def write_period(
    workspace: Workspace, period: Period, target: Target, paper: Paper | None = None
) -> tuple[str, ...]:
    """Returns notices for the user."""
    return write_pdf(
        workspace,
        lambda shop: period_wording.report(period, shop.money, notices(shop)),
        target,
        paper,
    )
