"""What has been imported, and taking the latest import back."""

from planner.common.entry import require
from planner.common.progress import Progress, silent
from planner.store.db.workspace import Workspace
from planner.store.importing import imports
from planner.store.importing.imports import ImportRecord
from planner.store.importing.undo import undo
from planner.store.workspace import shop

__all__ = ["ImportRecord", "import_history", "latest_files", "undo_latest"]


def import_history(workspace: Workspace) -> list[ImportRecord]:
    with workspace.reading() as db:
        return [ImportRecord.of(row) for row in imports.history(db)]


def latest_files(workspace: Workspace) -> list[str]:
    """What `undo_latest` would take back. Raises where it would refuse."""
    with workspace.reading() as db:
        return [row.file_name for row in imports.undoable(db)]


def undo_latest(workspace: Workspace, progress: Progress = silent) -> list[str]:
    """Returns the names of the files, which were imported together."""
    with workspace.writing() as db:
        require(not shop.profile(db).made_up, "The demo's imports cannot be undone.")
        batch = imports.undoable(db)
        undo(db, batch, progress)
        return [row.file_name for row in batch]
