"""A SQLite file's connections and transactions."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

from sqlalchemy import NullPool, create_engine
from sqlmodel import Session

from planner.common.errors import FileError
from planner.common.progress import still_waiting
from planner.common.scratch import whole_file
from planner.store.db.errors import as_damage, code_of, explained
from planner.store.db.sql import driver
from planner.store.db.sqlite import uri

_WAIT_SECONDS = 15.0
_TRY_SECONDS = 0.5
"""SQLite's own wait can be neither announced nor interrupted, so it is kept short and repeated."""

_opening: ContextVar["Database"] = ContextVar("opening")
_ENGINE = create_engine("sqlite://", creator=lambda: _opening.get().connect(), poolclass=NullPool)
"""One for all files, since each engine compiles every statement anew."""


class Database:
    """It holds no connection between transactions, so any thread may use it."""

    def __init__(self, path: Path, *pragmas: str) -> None:
        self.path, self._pragmas = path, pragmas

    def connect(self) -> sqlite3.Connection:
        """A file that has been moved or deleted is not made anew."""
        connection = sqlite3.connect(
            uri(self.path, "mode=rw"), timeout=_TRY_SECONDS, isolation_level=None, uri=True
        )
        try:
            # Without secure_delete, erased people linger in free pages.
            usual = ("foreign_keys = ON", "secure_delete = ON", "cell_size_check = ON")
            with as_damage(self.path):
                for pragma in (*usual, *self._pragmas, "cache_size = -200000"):
                    patiently(connection, f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Session]:
        """Rolled back, unless it is given to `commit`."""
        _opening.set(self)
        with (
            explained(self.path),
            _ENGINE.connect() as connection,
            Session(connection, expire_on_commit=False) as db,
        ):
            begin(driver(db), "IMMEDIATE" if write else "DEFERRED")
            yield db

    def copy_to(self, target: Path) -> None:
        with explained(self.path), closing(self.connect()) as source:
            begin(source, "DEFERRED")
            write_copy(source, target)


def begin(connection: sqlite3.Connection, kind: str) -> None:
    patiently(connection, f"BEGIN {kind}")
    patiently(connection, "PRAGMA schema_version")  # A reader's lock comes with its first read.


def commit(db: Session) -> None:
    patiently(driver(db), "COMMIT")
    db.commit()


def patiently(connection: sqlite3.Connection, statement: str) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if code_of(error) != "SQLITE_BUSY" or time.monotonic() >= deadline:
                raise
        still_waiting()


def write_copy(source: sqlite3.Connection, target: Path) -> None:
    """`source` must hold a lock."""
    with _new_file(target) as scratch, closing(sqlite3.connect(scratch)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy)


def copy_bytes(source: Path, target: Path) -> None:
    """For a file that SQLite may be unable to open, or must not change."""
    with _new_file(target) as scratch:
        shutil.copyfile(source, scratch)
    if _journal(source).exists():
        with _new_file(_journal(target)) as scratch:
            shutil.copyfile(_journal(source), scratch)


@contextmanager
def _new_file(target: Path) -> Iterator[Path]:
    try:
        with whole_file(target) as scratch:
            yield scratch
            # SQLite would play a killed predecessor's journal back into the new file.
            _journal(target).unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"Cannot write {target}: {error.strerror}.") from error
    except sqlite3.OperationalError as error:
        raise FileError(f"Cannot write {target}. Check the disk and its free space.") from error


def _journal(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
