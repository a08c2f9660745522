"""Many rows in and out of SQLite, a slice at a time so that memory stays flat."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.arrays import Ints, Texts
from planner.common.progress import Progress, silent
from planner.store.db.sql import driver, run, scalar

_SLICE = 50_000
_ROWS_AT_ONCE = 100
_FEWEST_ROWS = 5_000
_SORTING_KILOBYTES = 1_000
"""SQLite sorts in runs as large as its cache. Runs that fit the processor's are twice as fast."""


def read(db: Session, query: str, **values: object) -> pd.DataFrame:
    cursor = run(db, query, **values)
    names = [column[0] for column in cursor.description]
    slices = [
        _sharing_texts(pd.DataFrame.from_records(rows, columns=names))
        for rows in iter(lambda: cursor.fetchmany(_SLICE), [])
    ]
    return pd.concat(slices, ignore_index=True) if slices else pd.DataFrame(columns=names)


def _sharing_texts(rows: pd.DataFrame) -> pd.DataFrame:
    """Each town or first name is then held once in a long table, not once for every row."""
    if len(rows) == _SLICE:
        for name, texts in rows.items():
            if texts.dtype == "str":
                codes, distinct = pd.factorize(texts, use_na_sentinel=False)
                rows[name] = distinct.array.take(codes)
    return rows


def insert(
    db: Session, table: str, frame: pd.DataFrame, progress: Progress = silent, step: str = ""
) -> None:
    """NaN is stored as NULL."""
    for start in range(0, len(frame), _SLICE):
        progress(step, start / len(frame))
        _insert_slice(db, table, frame.iloc[start : start + _SLICE])


def _insert_slice(db: Session, table: str, rows: pd.DataFrame) -> None:
    """The time goes on binding values and starting statements, so both are kept few."""
    arrays = {str(name): np.asarray(column.array) for name, column in rows.items()}
    same = {name: cells[:1].tolist()[0] for name, cells in arrays.items() if _constant(cells)}
    varying = [name for name in arrays if name not in same]
    width, fixed = len(varying), list(same.values())
    cells = np.empty((len(rows), width), object)
    for place, name in enumerate(varying):
        cells[:, place] = arrays[name]

    def statement(count: int) -> str:
        shared = [f"?{n + 1}" for n in range(len(fixed))]
        row = f"({', '.join(shared + ['?'] * width)})"
        return (
            f"INSERT INTO {table} ({', '.join([*same, *varying])}) VALUES {','.join([row] * count)}"
        )

    whole = len(rows) // _ROWS_AT_ONCE * _ROWS_AT_ONCE
    for part, count in ((cells[:whole], _ROWS_AT_ONCE), (cells[whole:], 1)):
        values = part.reshape(len(part) // count, count * width).tolist()
        driver(db).executemany(statement(count), (fixed + own for own in values))


def _constant(cells: np.ndarray) -> bool:
    return bool(cells[0] == cells[-1] and (cells == cells[0]).all())


def stage(
    db: Session, name: str, frame: pd.DataFrame, progress: Progress = silent, step: str = ""
) -> None:
    """Put a frame in a temporary table, its index as `position`."""
    declared = ", ".join(
        f"{column} {'NUMERIC' if pd.api.types.is_numeric_dtype(kind) else 'TEXT'}"
        for column, kind in frame.dtypes.items()
    )
    run(db, f"DROP TABLE IF EXISTS temp.{name}")
    run(db, f"CREATE TEMP TABLE {name} (position INTEGER PRIMARY KEY, {declared})")
    insert(db, name, frame.assign(position=frame.index), progress, step)


def columns(
    db: Session, query: str, ints: str, texts: str = "", /, **values: object
) -> tuple[list[Ints], list[Texts]]:
    """`ints` and `texts` name columns of the query, separated by spaces. None may hold NULL.

    SQLite joins each column into one text, which is several times faster than fetching its rows.
    """
    joined = [f"coalesce(group_concat({name}), '')" for name in ints.split()]
    listed = [f"json_group_array({name})" for name in texts.split()]
    row = run(db, f"SELECT {', '.join(joined + listed)} FROM ({query})", **values).fetchone()
    return (
        [np.fromstring(text, np.int64, sep=",") for text in row[: len(joined)]],
        [np.array(json.loads(text), object) for text in row[len(joined) :]],
    )


def integers(db: Session, query: str, names: str, **values: object) -> list[Ints]:
    return columns(db, query, names, "", **values)[0]


def ids(db: Session, query: str, **values: object) -> Ints:
    """The query's column `id`."""
    return integers(db, query, "id", **values)[0]


@contextmanager
def indexed_afterwards(db: Session, table: str, rows: int) -> Iterator[None]:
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
