"""Backing the workspace up, and going back to a backup."""

import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from planner.common.entry import require
from planner.common.errors import FileError, WorkspaceError
from planner.exporting.files import Target
from planner.store import carry
from planner.store.workspace import DamagedError, Workspace

SUFFIXES = (".db", ".sqlite", ".bak", ".backup")


@dataclass(frozen=True)
class Restored:
    workspace: Workspace
    notices: tuple[str, ...]


def back_up(workspace: Workspace, target: Target) -> None:
    target.check(SUFFIXES)
    _require_another(workspace.path, target.path)
    with target.writing() as path:
        workspace.copy_to(path)


def restore(path: Path, backup: Path) -> Restored:
    """Put a backup in the place of the workspace at `path`, which may be damaged or missing."""
    path = path.expanduser().absolute()
    _require_another(path, backup)
    try:
        require(backup.stat().st_size > 0, f"{backup} is empty, so it is no backup.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".planner-") as folder:
            return _replace(path, _opened(backup, Path(folder)))
    except OSError as error:
        raise FileError(f"Cannot restore from {backup}: {error.strerror}.") from error


def _opened(backup: Path, folder: Path) -> Workspace:
    """A copy, so that the backup itself is neither upgraded nor changed."""
    copy = shutil.copyfile(backup, folder / "restored.db")
    try:
        restored = Workspace(copy, back_up=False)
        restored.check()
    except WorkspaceError as error:
        cause = str(error).replace(str(copy), str(backup)).partition(". ")[0]
        raise FileError(f"{cause.rstrip('.')}. The workspace is as it was.") from error
    return restored


def _replace(path: Path, restored: Workspace) -> Restored:
    aside = path.with_name(f"{path.name}.before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}.backup")
    kept = f"The workspace as it was is kept as {aside}."
    try:
        today = Workspace(path)
        with today.writing(keep=False) as db:
            promises = carry.promises(db)
        today.copy_to(aside)
    except DamagedError:
        path.replace(aside)
        lost = (
            "It was too damaged to give its opt-outs and erasures. Before you send anything, "
            "import the opt-outs and repeat the erasures made since the backup."
        )
        restored.copy_to(path)
        return Restored(Workspace(path), (kept, lost))
    with restored.writing() as db:
        carry.keep(db, promises)
    restored.copy_to(path)
    return Restored(today, ("Today's opt-outs and erasures still hold.", kept))


def _require_another(workspace: Path, backup: Path) -> None:
    require(workspace.resolve() != backup.resolve(), f"{backup} is the workspace itself.")
