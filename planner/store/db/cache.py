"""Arrays of numbers that are kept in the workspace."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Session

from planner.store.db.sql import driver, run

Arrays = dict[str, NDArray[Any]]

_NUMBERS = re.compile(r"[<>][if][48]|\|i1")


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


def holds(db: Session, cache: str, names: Collection[str]) -> bool:
    """Whether all of them are there, and equally long. What is damaged is worked out again."""
    query = "SELECT name, dtype, length(data) FROM cached_column WHERE cache = :cache"
    lengths = {
        name: size / int(dtype[2:])
        for name, dtype, size in run(db, query, cache=cache)
        if name in names and _NUMBERS.fullmatch(dtype)
    }
    return len(lengths) == len(names) and len(set(lengths.values())) == 1


def load(db: Session, cache: str, names: Collection[str]) -> Arrays | None:
    """The arrays are read-only."""
    if not holds(db, cache, names):
        return None
    query = "SELECT data, dtype FROM cached_column WHERE cache = :cache AND name = :name"
    return {
        name: np.frombuffer(*run(db, query, cache=cache, name=name).fetchone()) for name in names
    }


def pick(db: Session, cache: str, name: str, rows: Iterable[int]) -> list[Any]:
    """A few values of an array that it `holds`, without loading the rest."""
    query = "SELECT rowid, dtype FROM cached_column WHERE cache = :cache AND name = :name"
    rowid, dtype = run(db, query, cache=cache, name=name).fetchone()
    size = np.dtype(dtype).itemsize
    with driver(db).blobopen("cached_column", "data", rowid, readonly=True) as blob:
        picked = []
        for row in rows:
            blob.seek(row * size)
            picked.append(blob.read(size))
    return list(np.frombuffer(b"".join(picked), dtype).tolist())
