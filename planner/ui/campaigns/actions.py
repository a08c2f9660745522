"""What can be done with a saved campaign, from its list or from the workbench."""

from collections.abc import Sequence
from datetime import date

from planner import workflows
from planner.common import entry, figures
from planner.planning.exhibits import side_by_side
from planner.planning.wording import Wording
from planner.ui.campaigns.exporting import export
from planner.ui.desk import Desk
from planner.ui.kit.blocks import Figures
from planner.ui.kit.dialogs import FormDialog
from planner.ui.kit.fields import Entry
from planner.ui.saving import save_pdf
from planner.workflows.campaigns import Campaign


async def ask_name(desk: Desk, title: str, suggestion: str, verb: str) -> str | None:
    """A name that no campaign has."""

    def accept(name: str) -> str:
        taken = any(other.name.casefold() == name.casefold() for other in desk.shop.campaigns)
        entry.require(not taken, f"There is already a campaign called “{name}”.")
        return name

    fields = [Entry("name", "Name", entry.name, suggestion, hint="Such as “Spring postcard”.")]
    return await desk.ask(FormDialog(title, fields, accept, verb))


async def up_to_date(desk: Desk, name: str) -> Campaign:
    return await desk.slow(
        "Planning", lambda workspace, progress: workflows.plan.up_to_date(workspace, name, progress)
    )


async def compare(desk: Desk, campaigns: Sequence[Campaign]) -> None:
    plans = {each.name: (await up_to_date(desk, each.name)).forecast for each in campaigns}
    await desk.reload()
    await desk.tell("Side by side", Figures(rows=side_by_side(plans, desk.shop.money).rows))


async def launch(desk: Desk, name: str) -> Campaign | None:
    draft = await up_to_date(desk, name)
    forecast = draft.forecast
    recommendation = Wording(forecast, desk.shop.money).recommendation()
    if not forecast.sends:
        await desk.tell("Nothing to launch", recommendation)
        return None
    held = figures.counted(forecast.holdout, "more customer")
    preface = (
        f"{recommendation} {held} will be held out, to measure against. Launching fixes the list "
        "and the forecast for good; it sends nothing."
    )
    preface = " ".join((*forecast.warnings, preface))
    day = Entry(
        "delivery",
        "Delivery",
        entry.day,
        str(date.today()),
        hint="The day it reaches customers, as YYYY-MM-DD.",
    )
    given = await desk.fill_in(f"Launch “{name}”?", [day], "Launch", preface)
    if given is None:
        return None
    delivery = given["delivery"]
    launched = await desk.slow(
        "Launching",
        lambda workspace, progress: workflows.plan.launch(
            workspace, name, delivery, progress, agreed=forecast
        ),
    )
    await desk.reload()
    await export(desk, launched, "Launched")
    return launched


async def report(desk: Desk, campaign: Campaign) -> None:
    await save_pdf(
        desk,
        campaign.name,
        lambda target, paper, progress: workflows.report.write_report(
            desk.workspace, campaign.name, target, paper, progress
        ),
    )
