"""Frames in and out of SQLite, a slice at a time so that memory stays flat."""

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.progress import Progress, silent
from planner.store.db.sql import driver, run

_SLICE = 50_000
_ROWS_AT_ONCE = 100


def read(db: Session, query: str, **values: object) -> pd.DataFrame:
    cursor = run(db, query, **values)
    columns = [column[0] for column in cursor.description]
    slices = [
        _sharing_texts(pd.DataFrame.from_records(rows, columns=columns))
        for rows in iter(lambda: cursor.fetchmany(_SLICE), [])
    ]
    return pd.concat(slices, ignore_index=True) if slices else pd.DataFrame(columns=columns)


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
    columns = ", ".join(
        f"{column} {'NUMERIC' if pd.api.types.is_numeric_dtype(kind) else 'TEXT'}"
        for column, kind in frame.dtypes.items()
    )
    run(db, f"DROP TABLE IF EXISTS temp.{name}")
    run(db, f"CREATE TEMP TABLE {name} (position INTEGER PRIMARY KEY, {columns})")
    insert(db, name, frame.assign(position=frame.index), progress, step)
