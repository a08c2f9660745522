"""Frames in and out of SQLite, a slice at a time so that memory stays flat."""

import pandas as pd
from sqlmodel import Session

from planner.common.progress import Progress, silent
from planner.store.sql import driver, run

_SLICE = 50_000


def read(db: Session, query: str, **values: object) -> pd.DataFrame:
    cursor = run(db, query, **values)
    columns = [column[0] for column in cursor.description]
    slices = [
        pd.DataFrame.from_records(rows, columns=columns)
        for rows in iter(lambda: cursor.fetchmany(_SLICE), [])
    ]
    return pd.concat(slices, ignore_index=True) if slices else pd.DataFrame(columns=columns)


def insert(
    db: Session, table: str, frame: pd.DataFrame, progress: Progress = silent, step: str = ""
) -> None:
    """NaN is stored as NULL."""
    statement = (
        f"INSERT INTO {table} ({', '.join(frame.columns)}) "
        f"VALUES ({', '.join('?' * frame.shape[1])})"
    )
    for start in range(0, len(frame), _SLICE):
        progress(step, start / len(frame))
        rows = frame.iloc[start : start + _SLICE]
        driver(db).executemany(statement, zip(*(rows[c].tolist() for c in rows), strict=True))


def stage(
    db: Session, name: str, frame: pd.DataFrame, progress: Progress = silent, step: str = ""
) -> None:
    """Put a frame in a temporary table, its index as `position`."""
    columns = ", ".join(
        f"{column} {'NUMERIC' if pd.api.types.is_numeric_dtype(kind) else 'TEXT'}"
        for column, kind in frame.dtypes.items()
    )
    run(db, f"DROP TABLE IF EXISTS temp.{name}")
    run(db, f"CREATE TEMP TABLE {name} (position INTEGER PRIMARY KEY, {columns})")
    insert(db, name, frame.assign(position=frame.index), progress, step)
