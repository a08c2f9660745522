"""Starting an import, and taking one back."""

import asyncio

import planner.workflows.listings as listings
from planner.ui.importing.screen import pick_and_show
from planner.ui.kit.blocks import Figures
from planner.ui.kit.dialogs import Question
from planner.ui.shared.state import Desk
from planner.workflows.importing import undo_import
from planner.workflows.workspace import opening

_HISTORY_SHOWN = 50


async def import_file(desk: Desk) -> None:
    if desk.shop.made_up:
        note = "Your files go into your own workspace, apart from the made-up shop."
        if not await desk.confirm("Leave the demo?", [note], "Leave the demo"):
            return
        await leave_demo(desk)
    await pick_and_show(desk)


async def leave_demo(desk: Desk) -> None:
    await desk.switch_to(await asyncio.to_thread(opening.open_workspace, desk.own_path))


async def review_imports(desk: Desk) -> None:
    records = await desk.call(lambda workspace: undo_import.import_history(workspace))
    if not records:
        await desk.tell("Imports", "Nothing has been imported yet.")
        return
    rows = [listings.IMPORT_COLUMNS, *map(listings.import_row, records[:_HISTORY_SHOWN])]
    table = Figures("<<", rows, spare=(4, 3))
    if await desk.ask(Question("Imports", [table], ("Close", "Undo the latest"))) == 1:
        await _undo(desk)


async def _undo(desk: Desk) -> None:
    files = ", ".join(await desk.call(undo_import.latest_files))
    effect = f"This takes back all that came from {files}, except its opt-outs."
    if await desk.confirm("Undo the import?", [effect], "Undo"):
        await desk.slow("Undoing the import", undo_import.undo_latest)
        await desk.reload()
        desk.notify(f"Took back {files}.")
