"""Telling a workspace from other files, and bringing it up to today's format."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from planner.common.errors import WorkspaceError
from planner.store.db.connection import Database, commit
from planner.store.db.errors import DamagedError, as_damage
from planner.store.db.integrity import columns_are_sound, links_are_sound, pages_are_sound
from planner.store.db.sql import driver
from planner.store.db.sqlite import uri

APPLICATION_ID = int.from_bytes(b"CPln")

_A_TABLE_OF_OURS = b"CREATE TABLE campaign_offer"
_SEARCHED_BYTES = 1 << 22


def known_formats(migrations: Path) -> list[str]:
    return sorted(script.name[:4] for script in (migrations / "versions").glob("[0-9]*.py"))


def require_ours(path: Path) -> None:
    """Or empty. It is read as immutable, since SQLite may write to a database on opening it."""
    try:
        with closing(sqlite3.connect(uri(path, "mode=ro&immutable=1"), uri=True)) as file:
            file.execute("PRAGMA writable_schema = ON")  # Reads even a file that is cut short.
            if file.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,):
                return
    except sqlite3.DatabaseError:
        pass
    # Only as a last resort: closing a file drops every lock that this process has on it.
    with path.open("rb") as unknown:
        start = unknown.read(_SEARCHED_BYTES)
    if not start or int.from_bytes(start[68:72]) == APPLICATION_ID:
        return
    if _A_TABLE_OF_OURS in start or not start[:100].strip(b"\0"):
        raise DamagedError(path)
    raise WorkspaceError(
        f"{path} is not a Campaign Planner workspace, and has not been changed. Name another file."
    )


def format_of(connection: sqlite3.Connection, path: Path, known: list[str]) -> str | None:
    """None for a workspace that is yet to be made."""
    with as_damage(path):
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            return None
        (found,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if found in known:
        return str(found)
    if not re.fullmatch(r"\d{4}", str(found)):
        raise DamagedError(path)
    raise WorkspaceError(
        f"{path} was saved by a newer version of Campaign Planner. "
        "Upgrade the program to open it; the file has not been changed."
    )


def upgrade(path: Path, migrations: Path, *, back_up: bool) -> None:
    """All under one lock, so that the backup lacks nothing and only one program upgrades."""
    from alembic import command  # Slow to import, and seldom needed.
    from alembic.config import Config

    known = known_formats(migrations)
    # With foreign keys on, rebuilding a table would delete its children.
    with Database(path, "foreign_keys = OFF").transaction(write=True) as db:
        connection = driver(db)
        found = format_of(connection, path, known)
        if found == known[-1]:
            return
        if found is None:
            path.chmod(0o600)
        elif not (pages_are_sound(connection) and links_are_sound(connection)):
            raise DamagedError(path)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        if found and back_up:
            Database(path).copy_to(path.with_name(f"{path.name}.format-{found}.backup"))
        config = Config(attributes={"connection": db.connection()})
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, "head")
        if found and columns_are_sound(connection):
            from planner.store.importing import derive  # A new workspace does without pandas.

            derive.after_upgrade(db)
        if not links_are_sound(connection):
            raise WorkspaceError(
                f"Upgrading {path} would have lost links between its records, so it has "
                "not been changed. Keep using the earlier version of the program."
            )
        commit(db)
