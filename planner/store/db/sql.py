"""Queries inside a session's transaction.

Small ones are SQLModel statements, whose columns mypy checks. Plain SQL is for bulk work, temporary
tables and intricate joins. It passes the session by, so a row that was loaded before it is stale.
"""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, cast

from sqlalchemy import ColumnElement
from sqlmodel import Session, SQLModel, func, select

Condition = ColumnElement[bool] | bool
"""To mypy, a comparison of a table's field is a `bool`."""


def highest(db: Session, column: int, *where: Condition) -> int:
    """Such as `Order.id`; 0 where there is no row."""
    return db.exec(select(func.max(column)).where(*where)).one() or 0


def count_rows(db: Session, table: type[SQLModel], *where: Condition) -> int:
    return db.exec(select(func.count()).select_from(table).where(*where)).one()


def any_row(db: Session, table: type[SQLModel], *where: Condition) -> bool:
    return db.exec(select(select(1).select_from(table).where(*where).exists())).one()


def driver(db: Session) -> sqlite3.Connection:
    db.flush()
    return cast(sqlite3.Connection, db.connection().connection.driver_connection)


def run(db: Session, statement: str, **values: object) -> sqlite3.Cursor:
    return driver(db).execute(statement, values)


def scalar(db: Session, query: str, **values: object) -> Any:
    return run(db, query, **values).fetchone()[0]


def scan_only(db: Session) -> None:
    """For a transaction that reads each page once, where filling a large cache doubles the time."""
    run(db, "PRAGMA cache_size = -1000")


def id_table(db: Session, name: str, ids: Iterable[int]) -> None:
    """A temporary table of ids, to join on."""
    listed = json.dumps(sorted(map(int, ids)))  # First, since an open cursor would lock the table.
    run(db, f"DROP TABLE IF EXISTS temp.{name}")
    run(db, f"CREATE TEMP TABLE {name} (id INTEGER PRIMARY KEY)")
    run(db, f"INSERT OR IGNORE INTO {name} SELECT value FROM json_each(:ids)", ids=listed)


def text_table(db: Session, name: str, texts: Iterable[str]) -> None:
    """A temporary table of texts, for `IN name`."""
    listed = json.dumps(sorted(set(texts)))
    run(db, f"DROP TABLE IF EXISTS temp.{name}")
    run(db, f"CREATE TEMP TABLE {name} (text TEXT PRIMARY KEY) WITHOUT ROWID")
    run(db, f"INSERT OR IGNORE INTO {name} SELECT value FROM json_each(:texts)", texts=listed)
