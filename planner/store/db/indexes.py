"""Loading many rows into a table without keeping its indexes up row by row."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import Session

from planner.store.db.sql import run, scalar

_FEWEST_ROWS = 5_000
_SORTING_KILOBYTES = 1_000
"""SQLite sorts in runs as large as its cache. Runs that fit the processor's are twice as fast."""


@contextmanager
def built_afterwards(db: Session, table: str, rows: int) -> Iterator[None]:
    """Where `rows` is a large part of the table, sorting once is much faster.

    Unique indexes stay. After a failure, rolling back restores the others.
    """
    indexes = []
    if rows >= _FEWEST_ROWS and rows >= scalar(db, f"SELECT count(*) FROM {table}") // 3:
        indexes = run(
            db,
            """SELECT name, sql FROM sqlite_master
               WHERE tbl_name = :table AND sql LIKE 'CREATE INDEX %'""",
            table=table,
        ).fetchall()
    for name, _ in indexes:
        run(db, 'DROP INDEX "{}"'.format(name.replace('"', '""')))
    yield
    if indexes:
        usual = scalar(db, "PRAGMA cache_size")
        run(db, f"PRAGMA cache_size = -{_SORTING_KILOBYTES}")
        for _, statement in indexes:
            run(db, statement)
        run(db, f"PRAGMA cache_size = {usual}")
