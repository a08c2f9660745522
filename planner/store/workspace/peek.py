"""A look into a workspace that never creates or upgrades it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from planner.store.db.sqlite import uri
from planner.store.workspace import whereabouts as known

Kind = Literal["campaign", "offer", "audience", "model"]

_PATIENCE_SECONDS = 2


def names(path: Path, kind: Kind) -> list[str]:
    """Empty if the file is missing, busy or not a workspace."""
    try:
        with _opened(path, patience=0) as connection:
            rows = connection.execute(f"SELECT name FROM {kind} ORDER BY name_key")
            return [name for (name,) in rows]
    except sqlite3.Error:
        return []


def whereabouts(path: Path) -> known.Whereabouts | None:
    """None where the file cannot say. Whoever opens it next reports why."""
    try:
        with _opened(path, _PATIENCE_SECONDS) as connection:
            return known.whereabouts(connection)
    except (sqlite3.Error, ValueError):
        return None


def _opened(path: Path, patience: float) -> closing[sqlite3.Connection]:
    address = uri(path.expanduser().absolute(), "mode=ro")
    return closing(sqlite3.connect(address, uri=True, timeout=patience))
