"""Finding and opening a workspace."""

from pathlib import Path

from platformdirs import user_data_path

from planner.store.workspace import Workspace

__all__ = ["Workspace", "data_folder", "open_workspace", "workspace_path"]


def data_folder() -> Path:
    return user_data_path("campaign-planner", appauthor=False)


def workspace_path(named: Path | None) -> Path:
    return named or data_folder() / "workspace.db"


def open_workspace(named: Path | None) -> Workspace:
    return Workspace(workspace_path(named))
