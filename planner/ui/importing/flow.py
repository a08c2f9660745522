"""Starting an import, and taking one back."""

import asyncio

import planner.workflows.listings as listings
from planner.ui.importing.screen import pick_and_show
from planner.ui.kit.blocks import Figures
from planner.ui.kit.dialogs import Question
from planner.ui.shared.state import AppState
from planner.workflows.importing import undo_import
from planner.workflows.workspace import opening

_HISTORY_SHOWN = 50


async def import_file(state: AppState) -> None:
    if state.shop.made_up:
        note = "Your files go into your own workspace, apart from the made-up shop."
        if not await state.confirm("Leave the demo?", [note], "Leave the demo"):
            return
        await leave_demo(state)
    await pick_and_show(state)


async def leave_demo(state: AppState) -> None:
    await state.switch_to(await asyncio.to_thread(opening.open_workspace, state.own_path))


async def review_imports(state: AppState) -> None:
    records = await state.call(lambda workspace: undo_import.import_history(workspace))
    if not records:
        await state.tell("Imports", "Nothing has been imported yet.")
        return
    rows = [listings.IMPORT_COLUMNS, *map(listings.import_row, records[:_HISTORY_SHOWN])]
    table = Figures("<<", rows, spare=(4, 3))
    if await state.ask(Question("Imports", [table], ("Close", "Undo the latest"))) == 1:
        await _undo(state)


async def _undo(state: AppState) -> None:
    files = ", ".join(await state.call(undo_import.latest_files))
    effect = f"This takes back all that came from {files}, except its opt-outs."
    if await state.confirm("Undo the import?", [effect], "Undo"):
        await state.slow("Undoing the import", undo_import.undo_latest)
        await state.reload()
        state.notify(f"Took back {files}.")
