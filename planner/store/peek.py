"""A look into a workspace that never creates, upgrades or waits for it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from planner.store.sqlite import uri

Kind = Literal["campaign", "offer", "audience", "model"]


def names(path: Path, kind: Kind) -> list[str]:
    """Empty if the file is missing, busy or not a workspace."""
    address = uri(path.expanduser().absolute(), "mode=ro")
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=0)) as connection:
            rows = connection.execute(f"SELECT name FROM {kind} ORDER BY name_key")
            return [name for (name,) in rows]
    except sqlite3.Error:
        return []
