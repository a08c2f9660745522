"""Backing the workspace up, and going back to a backup."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from planner.common.entry import require
from planner.common.errors import FileError, PlannerError
from planner.common.scratch import scratch_folder
from planner.exporting.files import Target
from planner.store.db.connection import copy_bytes
from planner.store.db.errors import DamagedError
from planner.store.db.workspace import Workspace
from planner.store.workspace import restoring

SUFFIXES = (".db", ".sqlite", ".bak", ".backup")

_CARRIED = "Today's opt-outs and erasures still hold."
_NOT_CARRIED = (
    "It was too damaged to give all of its opt-outs and erasures. Before you send anything, "
    "import the opt-outs and repeat the erasures made since the backup."
)


@dataclass(frozen=True)
class Restored:
    workspace: Workspace
    notices: tuple[str, ...]


def back_up(workspace: Workspace, target: Target) -> None:
    target.check(SUFFIXES)
    _require_another(workspace.path, target.path)
    workspace.check()  # Or a damaged copy could take the place of the last good one.
    workspace.copy_to(target.path)


def restore(path: Path, backup: Path) -> Restored:
    """Put a backup in the place of the workspace at `path`, which may be damaged or missing."""
    path = path.expanduser().absolute()
    _require_another(path, backup)
    try:
        with backup.open("rb") as content:
            require(bool(content.read(1)), f"{backup} is empty, so it is no backup.")
    except OSError as error:
        raise FileError(f"Cannot restore from {backup}: {error.strerror}.") from error
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(path.parent) as folder:
            notices = _replace(path, backup, Path(folder) / "restored.db")
    except OSError as error:
        raise FileError(f"Cannot restore into {path.parent}: {error.strerror}.") from error
    return Restored(Workspace(path), notices)


def _replace(path: Path, backup: Path, scratch: Path) -> tuple[str, ...]:
    restored = _opened(backup, scratch)
    if not path.exists():
        restored.copy_to(path)
        return ("There was no workspace to take opt-outs and erasures from. Repeat any since.",)
    aside = path.with_name(f"{path.name}.before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.backup")
    kept = f"The workspace as it was is kept as {aside}."
    try:
        Workspace(path).check()
    except DamagedError:
        if not restoring.replace_damaged(path, restored, aside):
            return kept, _NOT_CARRIED
    else:
        restoring.replace_sound(path, restored, aside)
    return _CARRIED, kept


def _opened(backup: Path, copy: Path) -> Workspace:
    """A copy, so that the backup itself is neither upgraded nor changed."""
    try:
        copy_bytes(backup, copy)
        restored = Workspace(copy, back_up=False)
        restored.check()
    except DamagedError as error:
        raise FileError(f"{backup} is damaged. Try another. The workspace is as it was.") from error
    except FileError as error:
        cause = str(error).replace(str(copy), f"in {copy.parent.parent}")
        raise FileError(f"{cause} The workspace is as it was.") from error
    except PlannerError as error:
        cause = str(error).replace(str(copy), str(backup)).partition(". ")[0]
        raise FileError(f"{cause.rstrip('.')}. The workspace is as it was.") from error
    return restored


def _require_another(workspace: Path, backup: Path) -> None:
    require(workspace.resolve() != backup.resolve(), f"{backup} is the workspace itself.")
