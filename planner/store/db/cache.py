"""Arrays of numbers that are kept in the workspace."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlmodel import Integer, Session, column, func, select

from planner.store.db.sql import driver, run
from planner.store.tables.cache import CachedColumn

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
    sizes = select(CachedColumn.name, CachedColumn.dtype, func.length(CachedColumn.data))
    lengths = {
        name: size / int(dtype[2:])
        for name, dtype, size in db.exec(sizes.where(CachedColumn.cache == cache))
        if name in names and _NUMBERS.fullmatch(dtype)
    }
    return len(lengths) == len(names) and len(set(lengths.values())) == 1


def load(db: Session, cache: str, names: Collection[str]) -> Arrays | None:
    """The arrays are read-only."""
    if not holds(db, cache, names):
        return None
    arrays = select(CachedColumn.data, CachedColumn.dtype).where(CachedColumn.cache == cache)
    return {
        name: np.frombuffer(*db.exec(arrays.where(CachedColumn.name == name)).one())
        for name in names
    }


def pick(db: Session, cache: str, name: str, rows: Iterable[int]) -> list[Any]:
    """A few values of an array that it `holds`, without loading the rest."""
    places = select(column("rowid", Integer), CachedColumn.dtype).where(CachedColumn.cache == cache)
    rowid, dtype = db.exec(places.where(CachedColumn.name == name)).one()
    size = np.dtype(dtype).itemsize
    with driver(db).blobopen("cached_column", "data", rowid, readonly=True) as blob:
        picked = []
        for row in rows:
            blob.seek(row * size)
            picked.append(blob.read(size))
    return list(np.frombuffer(b"".join(picked), dtype).tolist())
