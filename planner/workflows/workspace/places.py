"""Where the user's files are. It loads no store, since shell completion asks at every Tab."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("campaign-planner", appauthor=False)


def workspace_path(named: Path | None) -> Path:
    return named or data_folder() / "workspace.db"
