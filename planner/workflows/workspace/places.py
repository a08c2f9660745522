"""Where the user's workspace is, and the names in it, without opening it."""

from pathlib import Path

from platformdirs import user_data_path

from planner.domain.segments import READY_AUDIENCES
from planner.store.workspace import peek
from planner.store.workspace.peek import Kind

__all__ = ["Kind", "data_folder", "known_names", "workspace_path"]


def data_folder() -> Path:
    return user_data_path("campaign-planner", appauthor=False)


def workspace_path(named: Path | None) -> Path:
    return named or data_folder() / "workspace.db"


def known_names(named: Path | None, kind: Kind) -> list[str]:
    """Those that a shell may offer at a Tab."""
    ready = READY_AUDIENCES if kind == "audience" else {}
    names = dict.fromkeys((*peek.names(workspace_path(named), kind), *ready))
    # Typer's zsh script evaluates what it is given, and leaves backslashes unescaped.
    return [name for name in names if name.isprintable() and "\\" not in name]
