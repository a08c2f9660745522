"""Long columns out of SQLite as arrays.

SQLite joins each column into one text, which is several times faster than fetching its rows.
"""

import json

import numpy as np
from sqlmodel import Session

from planner.common.arrays import Ints, Texts
from planner.store.db.sql import run


def read(
    db: Session, query: str, ints: str, texts: str = "", /, **values: object
) -> tuple[list[Ints], list[Texts]]:
    """`ints` and `texts` name columns of the query, separated by spaces. None may hold NULL."""
    joined = [f"coalesce(group_concat({name}), '')" for name in ints.split()]
    listed = [f"json_group_array({name})" for name in texts.split()]
    row = run(db, f"SELECT {', '.join(joined + listed)} FROM ({query})", **values).fetchone()
    return (
        [np.fromstring(text, np.int64, sep=",") for text in row[: len(joined)]],
        [np.array(json.loads(text), object) for text in row[len(joined) :]],
    )


def integers(db: Session, query: str, names: str, **values: object) -> list[Ints]:
    return read(db, query, names, "", **values)[0]


def ids(db: Session, query: str, **values: object) -> Ints:
    """The query's column `id`."""
    return integers(db, query, "id", **values)[0]
