"""Asking for a file to read."""

from pathlib import Path

from planner.ui.shared.state import Desk


async def pick_file(desk: Desk, title: str) -> Path | None:
    from planner.ui.kit.file_picker import FilePicker  # Not needed for the first screen.

    path = await desk.ask(FilePicker(desk.folder, title=title))
    if path:
        desk.folder = path.parent
    return path
