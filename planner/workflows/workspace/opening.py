"""Opening a workspace. It is apart from `places`, which must not load SQLModel."""

from pathlib import Path

from planner.store.db.workspace import Workspace
from planner.workflows.workspace.places import workspace_path

__all__ = ["Workspace", "open_workspace"]


def open_workspace(named: Path | None) -> Workspace:
    return Workspace(workspace_path(named))
