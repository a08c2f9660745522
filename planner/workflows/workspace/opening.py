"""Finding and opening a workspace."""

from pathlib import Path

from planner.store.db.workspace import Workspace
from planner.workflows.workspace.places import data_folder, workspace_path

__all__ = ["Workspace", "data_folder", "open_workspace", "workspace_path"]


def open_workspace(named: Path | None) -> Workspace:
    return Workspace(workspace_path(named))
