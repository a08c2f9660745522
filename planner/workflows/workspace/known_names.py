"""The names that a shell may offer at a Tab."""

from pathlib import Path

from planner.domain.traits import READY_AUDIENCES
from planner.store.workspace import peek
from planner.store.workspace.peek import Kind
from planner.workflows.workspace.places import workspace_path

__all__ = ["Kind", "known_names"]


def known_names(named: Path | None, kind: Kind) -> list[str]:
    ready = READY_AUDIENCES if kind == "audience" else {}
    names = dict.fromkeys((*peek.names(workspace_path(named), kind), *ready))
    # Typer's zsh script evaluates what it is given, and leaves backslashes unescaped.
    return [name for name in names if name.isprintable() and "\\" not in name]
