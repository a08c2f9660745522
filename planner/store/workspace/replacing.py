"""Putting a backup in a workspace's place in one step, with the replaced one kept aside."""

from contextlib import closing
from pathlib import Path

from planner.common.errors import PlannerError
from planner.store.db.connection import Database, begin, copy_bytes, write_copy
from planner.store.db.errors import explained
from planner.store.db.workspace import Workspace
from planner.store.workspace import carry


def replace_sound(path: Path, restored: Workspace, aside: Path) -> None:
    """Under one lock, or an opt-out that was recorded meanwhile would be lost."""
    with explained(path), closing(Database(path).connect()) as today:
        begin(today, "EXCLUSIVE")
        today.execute("PRAGMA user_version = 0")  # Fails at once if the file is read-only.
        today.execute("PRAGMA locking_mode = EXCLUSIVE")  # The lock outlasts the transaction.
        today.execute("ROLLBACK")
        write_copy(today, aside)
        try:
            with explained(path):
                with Database(aside).transaction(write=True) as db:
                    promises = carry.promises(db)
                _keep(restored, promises)
                with closing(Database(restored.path).connect()) as source:
                    source.backup(today)
        except PlannerError:
            aside.unlink()
            raise


def replace_damaged(path: Path, restored: Workspace, aside: Path) -> bool:
    """Returns whether all of its opt-outs and erasures could be carried over."""
    path = path.resolve()  # A link must go on pointing at the workspace.
    copy_bytes(path, aside)
    promises, whole = carry.salvaged(aside)
    _keep(restored, promises)
    restored.copy_to(path)
    return whole


def _keep(restored: Workspace, promises: carry.Promises) -> None:
    with restored.writing() as db:
        carry.keep(db, promises)
