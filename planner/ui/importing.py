"""Picking a file and importing it."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from planner import workflows
from planner.importing.parsed import AmbiguousError, ReadOptions
from planner.ui.desk import Desk
from planner.ui.kit.dialogs import FormDialog
from planner.ui.kit.fields import Choice

if TYPE_CHECKING:
    from planner.workflows.import_files import Imported


async def import_file(desk: Desk) -> None:
    from textual_fspicker import FileOpen

    if desk.shop.made_up:
        note = "Your files go into your own workspace, apart from the made-up shop."
        if not await desk.confirm("Leave the demo?", [note], "Leave the demo"):
            return
        await leave_demo(desk)
    path = await desk.ask(FileOpen(title="Import orders or customers"))
    imported = path and await _import(desk, path, ReadOptions())
    if not imported:
        return
    await desk.reload(rescore=True)
    (file,) = imported.files
    rejected = [f"Line {row.line}: {row.reason}" for row in file.rejected[:5]]
    await desk.tell(f"Imported {file.name}", file.summary, *file.notices, *rejected)


async def leave_demo(desk: Desk) -> None:
    await desk.switch_to(await asyncio.to_thread(workflows.opening.open_workspace, desk.own_path))


async def _import(desk: Desk, path: Path, options: ReadOptions) -> "Imported | None":
    try:
        return await desk.slow(
            "Importing",
            lambda workspace, progress: workflows.import_files.import_files(
                workspace, [path], options, progress=progress
            ),
        )
    except AmbiguousError as doubt:
        choices = [(meaning, value) for value, meaning in doubt.choices.items()]
        answer: dict[str, Any] | None = await desk.ask(
            FormDialog(
                doubt.title, [Choice(doubt.option, "It is", choices)], dict, "Go on", doubt.question
            )
        )
        return await _import(desk, path, replace(options, **answer)) if answer else None
