"""Asking for a file to read."""

from pathlib import Path

from planner.ui.shared.state import AppState


async def pick_file(state: AppState, title: str) -> Path | None:
    from planner.ui.kit.file_picker import FilePicker  # Not needed for the first screen.

    path = await state.ask(FilePicker(state.folder, title=title))
    if path:
        state.folder = path.parent
    return path
