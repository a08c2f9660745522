"""Backing the workspace up, and going back to a backup."""

from planner.common import clock
from planner.ui.shared.picking import pick_file
from planner.ui.shared.saving import ask_target
from planner.ui.shared.state import AppState
from planner.workflows.workspace import backup


async def back_up(state: AppState) -> None:
    if answer := await ask_target(state, "Back up", f"workspace {clock.today()}", (".db",)):
        target = answer[0]
        await state.slow("Backing up", lambda workspace, _: backup.back_up(workspace, target))
        await state.tell("Backed up", f"Wrote {target.path}. It holds your customers' details.")


async def restore(state: AppState) -> None:
    path = await pick_file(state, "Restore a backup")
    if path is None:
        return
    effect = [
        f"The workspace goes back to {path.name}. Today's opt-outs and erasures still hold.",
        "A copy of the workspace as it is now is kept beside it.",
    ]
    if await state.confirm("Restore the backup?", effect, "Restore"):
        restored = await state.slow(
            "Restoring", lambda workspace, _: backup.restore(workspace.path, path)
        )
        await state.switch_to(restored.workspace)
        await state.tell("Restored", *restored.notices)
