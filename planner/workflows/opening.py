"""Finding and opening a workspace."""

from pathlib import Path

from platformdirs import user_data_path

from planner.store.workspace import Workspace

__all__ = ["Workspace", "data_folder", "open_workspace"]


def data_folder() -> Path:
    return user_data_path("campaign-planner", appauthor=False)


def open_workspace(path: Path | None) -> Workspace:
    return Workspace(path or data_folder() / "workspace.db")
