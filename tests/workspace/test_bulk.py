import numpy as np
import pandas as pd
import pytest

from planner.common.progress import Cancelled
from planner.importing.parsed import ReadOptions
from planner.store.db import bulk
from planner.store.db.sql import run
from planner.workflows.importing.import_files import import_files
from tests import shops

SCHEMA = "SELECT name, sql FROM sqlite_master ORDER BY name"


@pytest.mark.parametrize("rows", [0, 1, 100, 257])
def test_every_kind_of_value_is_stored_as_it_is(workspace, rows):
    numbers = np.arange(rows)
    frame = pd.DataFrame(
        {
            "same": "it's",
            "whole": numbers + 2**53,
            "fraction": np.where(numbers % 3, numbers / 7, np.nan),
            "blank": np.nan,
            "flag": numbers % 2 == 1,
            "text": [f"00{n}" for n in numbers],
        }
    )
    with workspace.writing(keep=False) as db:
        bulk.stage(db, "tried", frame)
        assert run(db, "SELECT * FROM tried").fetchall() == [
            (n, "it's", n + 2**53, n / 7 if n % 3 else None, None, n % 2, f"00{n}")
            for n in range(rows)
        ]


def test_a_large_import_leaves_what_a_small_one_would(workspace, stocked_file, monkeypatch):
    schema = shops.query(workspace, SCHEMA)
    monkeypatch.setattr(bulk, "_FEWEST_ROWS", 0)
    shops.load(workspace, *shops.order_lines())
    shops.load(workspace, *shops.customer_lines())
    assert shops.query(workspace, SCHEMA) == schema
    assert shops.query(workspace, "PRAGMA integrity_check") == [("ok",)]
    assert shops.query(workspace, "PRAGMA foreign_key_check") == []
    small = type(workspace)(stocked_file)
    for table in ("orders", "customer", "profile", "daily_total"):
        everything = f"SELECT * FROM {table}"
        assert shops.query(workspace, everything) == shops.query(small, everything)


def test_stopping_while_indexes_are_away_brings_them_back(workspace, tmp_path, monkeypatch):
    def stop(step, done):
        if step == "Saving orders":
            raise Cancelled

    before = shops.dump(workspace)
    monkeypatch.setattr(bulk, "_FEWEST_ROWS", 0)
    with pytest.raises(Cancelled):
        orders = shops.write(tmp_path, *shops.order_lines())
        import_files(workspace, [orders], ReadOptions(), progress=stop)
    assert shops.dump(workspace) == before
