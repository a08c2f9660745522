"""Arrays of numbers that are kept in the workspace."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session

from planner.store.sql import run

Arrays = dict[str, NDArray[Any]]


def save(db: Session, cache: str, arrays: Mapping[str, NDArray[Any]]) -> None:
    for name, array in arrays.items():
        run(
            db,
            "INSERT OR REPLACE INTO cached_column (cache, name, dtype, data) "
            "VALUES (:cache, :name, :dtype, :data)",
            cache=cache,
            name=name,
            dtype=array.dtype.str,
            data=np.ascontiguousarray(array).data,
        )


def load(db: Session, cache: str, names: Iterable[str]) -> Arrays | None:
    """The arrays are read-only. None unless all of them are there."""
    query = "SELECT data, dtype FROM cached_column WHERE cache = :cache AND name = :name"
    rows = {name: run(db, query, cache=cache, name=name).fetchone() for name in names}
    if None in rows.values():
        return None
    return {name: np.frombuffer(*row) for name, row in rows.items()}
