"""What SQLite's failures mean to the user."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DatabaseError, NoResultFound

from planner.common.errors import BusyError, InputError, WorkspaceError

_TROUBLES = {
    "SQLITE_FULL": (
        "cannot be worked on, because the disk is full: its own, or that of the temporary folder. "
        "Free some space, then try again"
    ),
    "SQLITE_CANTOPEN": (
        "cannot be opened. Check that it is still there, that you may use it and its folder, and "
        "that the disk is not full"
    ),
    "SQLITE_IOERR": "could not be read or written. Check the disk and its free space",
}


class DamagedError(WorkspaceError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The workspace {path} is damaged. Go back to a backup with `planner restore FILE.db`, "
            "or start a new workspace and import your files and opt-outs again. "
            "Nothing has been changed."
        )


class ReadOnlyError(WorkspaceError):
    pass


def code_of(error: BaseException | None) -> str:
    """Such as SQLITE_BUSY, without the detail that may follow it."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WorkspaceError(f"Cannot use {error.filename or path}: {error.strerror}.") from error
    except UnicodeEncodeError as error:
        raise InputError(
            f"“{error.object.encode(errors='replace').decode()}” holds bytes that are not text. "
            "Rename the file, or type it again."
        ) from error
    except (json.JSONDecodeError, NoResultFound) as error:
        raise DamagedError(path) from error
    except (sqlite3.DatabaseError, DatabaseError) as error:
        raise _meaning(error.orig if isinstance(error, DatabaseError) else error, path) from error


@contextmanager
def as_damage(path: Path) -> Iterator[None]:
    """For statements that every sound workspace can answer."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
        raise DamagedError(path) from error
    except sqlite3.DatabaseError as error:
        if code_of(error) in ("SQLITE_ERROR", ""):
            raise DamagedError(path) from error
        raise


def _meaning(cause: BaseException | None, path: Path) -> WorkspaceError:
    code = code_of(cause)
    if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
        return DamagedError(path)
    if code == "SQLITE_BUSY":
        return BusyError(
            f"The workspace {path} is in use by another program. Let that finish, then try again. "
            "Nothing has been changed."
        )
    if code == "SQLITE_READONLY":
        return ReadOnlyError(
            f"The workspace {path} is read-only. Allow writing to it and its folder, or use a "
            "copy of it. Nothing has been changed."
        )
    unknown = f"could not be used ({cause}). `planner check` tells whether it is damaged"
    trouble = _TROUBLES.get(code, unknown)
    return WorkspaceError(f"The workspace {path} {trouble}. Nothing has been changed.")
