"""Handing the terminal to the app."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from planner.common.entry import require

if TYPE_CHECKING:
    from planner.workflows.workspace.opening import Workspace


def require_terminal() -> None:
    require(
        sys.stdin.isatty() and sys.stdout.isatty(),
        "The app needs a terminal. `planner --help` lists the commands that do not.",
    )


def open_app(workspace: "Workspace", own_path: Path | None) -> None:
    from planner.ui.app import PlannerApp

    PlannerApp(workspace, own_path).run()
