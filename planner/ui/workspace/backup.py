"""Backing the workspace up, and going back to a backup."""

from datetime import date

from planner.ui.shared.picking import pick_file
from planner.ui.shared.saving import ask_target
from planner.ui.shared.state import Desk
from planner.workflows.workspace import backup


async def back_up(desk: Desk) -> None:
    if answer := await ask_target(desk, "Back up", f"workspace {date.today()}", (".db",)):
        target = answer[0]
        await desk.slow("Backing up", lambda workspace, _: backup.back_up(workspace, target))
        await desk.tell("Backed up", f"Wrote {target.path}. It holds your customers' details.")


async def restore(desk: Desk) -> None:
    path = await pick_file(desk, "Restore a backup")
    if path is None:
        return
    effect = [
        f"The workspace goes back to {path.name}. Today's opt-outs and erasures still hold.",
        "A copy of the workspace as it is now is kept beside it.",
    ]
    if await desk.confirm("Restore the backup?", effect, "Restore"):
        restored = await desk.slow(
            "Restoring", lambda workspace, _: backup.restore(workspace.path, path)
        )
        await desk.switch_to(restored.workspace)
        await desk.tell("Restored", *restored.notices)
