"""Asking in what form to hand a campaign on."""

from planner import workflows
from planner.ui.desk import Desk
from planner.ui.kit.fields import Choice
from planner.ui.saving import TABLES, announce, ask_target
from planner.workflows.campaigns import Campaign


async def export(desk: Desk, campaign: Campaign) -> None:
    kinds = [("Audit: the figures behind each choice", True)]
    if campaign.launched:
        kinds.insert(0, ("The list to send", False))
    hint = "" if campaign.launched else "A draft has no list to send. Launch it first."
    stem = campaign.name + ("" if campaign.launched else " audit")
    what = Choice("audit", "What", kinds, hint=hint)
    answer = await ask_target(desk, f"Export “{campaign.name}”", stem, TABLES, [what])
    if answer is None:
        return
    target, chosen = answer
    exported = await desk.slow(
        "Exporting",
        lambda workspace, progress: (
            workflows.hand_on.export_audit(workspace, campaign.name, target, progress)
            if chosen["audit"]
            else workflows.hand_on.export_list(workspace, campaign.name, target)
        ),
    )
    await announce(desk, exported)
