"""Opening a workspace, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Engine, NullPool, create_engine
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session

from planner.common.bundled import bundled
from planner.common.errors import WorkspaceError

APPLICATION_ID = int.from_bytes(b"CPln")
_WAIT_SECONDS = 15

_DAMAGED = "is damaged. Go back to a backup of it"
_TROUBLES = {
    "SQLITE_BUSY": "is in use by another program. Let that finish, then try again",
    "SQLITE_FULL": "cannot grow, because the disk is full. Free some space, then try again",
    "SQLITE_READONLY": "is read-only. Allow writing to it and its folder, then try again",
    "SQLITE_CANTOPEN": "cannot be opened. Check that you may use the file and its folder",
    "SQLITE_IOERR": "could not be read or written. Check the disk and its free space",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


class DamagedError(WorkspaceError):
    pass


class Workspace:
    """A SQLite file. It holds no connection between transactions, so any thread may use it."""

    def __init__(self, path: Path, migrations: Path | None = None, *, back_up: bool = True) -> None:
        """Create or upgrade the file. Anything but a workspace that we know is left untouched."""
        self.path = path.expanduser().absolute()
        self._engine = self._make_engine(foreign_keys=True)
        migrations = migrations or bundled("migrations")
        known = sorted(script.name[:4] for script in (migrations / "versions").glob("[0-9]*.py"))
        version = self._version()
        if version == known[-1]:
            return
        if version is not None and version not in known:
            raise WorkspaceError(
                f"{self.path} was saved by a newer version of Campaign Planner. "
                "Upgrade the program to open it; the file has not been changed."
            )
        if version is not None and back_up:
            self.copy_to(self.path.with_name(f"{self.path.name}.format-{version}.backup"))
        self._upgrade(migrations)

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """One consistent view."""
        with self._transaction(self._engine, "BEGIN") as db:
            yield db

    @contextmanager
    def writing(self, *, keep: bool = True) -> Iterator[Session]:
        """All or nothing; with `keep` off, a rehearsal."""
        with self._transaction(self._engine, "BEGIN IMMEDIATE") as db:
            yield db
            if keep:
                db.commit()

    def copy_to(self, target: Path) -> None:
        with self._explained():
            target.touch(mode=0o600)
            with closing(self._connect()) as source, closing(sqlite3.connect(target)) as copy:
                source.backup(copy)

    def automatic_backups(self) -> list[Path]:
        start = f"{self.path.name}."
        beside = self.path.parent.glob("*.backup")
        return sorted(path for path in beside if path.name.startswith(start))

    def check(self) -> None:
        """Read the whole file, and fail if any of it is damaged."""
        with self._explained(), closing(self._connect()) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise DamagedError(f"The workspace {self.path} {_DAMAGED}.")

    def _version(self) -> str | None:
        """None for a workspace that is yet to be made."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            # The header is read by hand, since SQLite may write to a database on opening it.
            with self.path.open("rb") as file:
                header = file.read(72)
            if header and int.from_bytes(header[68:]) != APPLICATION_ID:
                raise WorkspaceError(
                    f"{self.path} is not a Campaign Planner workspace, and has not been changed. "
                    "Name another file with --db."
                )
            with closing(self._connect()) as connection:
                if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                    self.path.chmod(0o600)
                    return None
                version = connection.execute("SELECT version_num FROM alembic_version").fetchone()
                if version is None:
                    raise DamagedError(f"The workspace {self.path} {_DAMAGED}.")
                return str(version[0])

    def _upgrade(self, migrations: Path) -> None:
        from alembic import command  # Slow to import, and seldom needed.
        from alembic.config import Config

        # With foreign keys on, rebuilding a table would delete its children.
        with self._transaction(self._make_engine(foreign_keys=False), "BEGIN IMMEDIATE") as db:
            connection = db.connection()
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(migrations).replace("%", "%%"))
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise WorkspaceError(
                    f"Upgrading {self.path} would have lost links between its records, so it has "
                    "not been changed. Keep using the earlier version of the program."
                )
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            db.commit()

    def _connect(self, foreign_keys: bool = True) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        connection.execute("PRAGMA secure_delete = ON")  # Or erased people linger in free pages.
        connection.execute("PRAGMA cache_size = -200000")
        return connection

    def _make_engine(self, foreign_keys: bool) -> Engine:
        return create_engine(
            "sqlite://", creator=lambda: self._connect(foreign_keys), poolclass=NullPool
        )

    @contextmanager
    def _transaction(self, engine: Engine, begin: str) -> Iterator[Session]:
        with self._explained(), Session(engine, expire_on_commit=False) as db:
            db.connection().exec_driver_sql(begin)
            yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise WorkspaceError(f"Cannot use {error.filename}: {error.strerror}.") from error
        except (sqlite3.DatabaseError, DatabaseError) as error:
            cause = error.orig if isinstance(error, DatabaseError) else error
            code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
            trouble = _TROUBLES.get(code, f"could not be used ({cause})")
            raise (DamagedError if trouble == _DAMAGED else WorkspaceError)(
                f"The workspace {self.path} {trouble}. Nothing has been changed."
            ) from error
