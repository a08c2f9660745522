"""Today's code opens whole the workspace that each format's own code made."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from planner.common.bundled import bundled
from planner.store.db.upgrade import known_formats
from tests.workspace.formats.asking import answer, planner
from tests.workspace.formats.unpacking import FORMATS, unpack, unpacked

REBUILDABLE = {"customer", "daily_total"}
CACHES = {"cached_column", "score", "score_run", "trait", "trait_run"}
BOOKKEEPING = {"alembic_version", "sqlite_sequence", "sqlite_stat1"}
RESHAPED = {"offer": ("id", "name", "name_key"), "campaign": ("id", "name", "seed", "delivery_day")}
"""The columns that stay as they are. What the commands say covers the rest."""
WORDING = {"why", "warnings", "cautions", "notices", "summary", "recommendation"}


@pytest.fixture(params=FORMATS)
def version(request, tmp_path, monkeypatch):
    """Its workspace lies in the current folder, as `workspace.db` and as `original.db`."""
    monkeypatch.chdir(tmp_path)
    for name in ("workspace.db", "original.db"):
        unpack(request.param, Path(name))
    return request.param


def query(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(statement).fetchall()


def assert_still_says(now, then, place):
    """More may be said, sentences may be reworded, and cached scores may be dropped."""
    if isinstance(then, dict):
        for key in then.keys() - WORDING - {"scores"}:
            assert key in now, f"{place} has lost {key}"
            assert_still_says(now[key], then[key], f"{place} › {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_still_says(*pair, f"{place} › {number}")
    elif isinstance(then, float):
        assert now == pytest.approx(then), place
    elif not str(then).endswith("."):
        assert now == then, place


def by_todays_rules(version, question, then):
    """c009 said yes, and then no in a file that was undone. Before 0004, the yes came back."""
    if version < "0004" and question.startswith("customers"):
        (withdrew,) = (row for row in then if row["customer_id"] == "c009")
        withdrew |= {"may_email": "no", "opted_out": "email"}
    if version < "0004" and "mailchimp" in question:
        return [row for row in then if row["customer_id"] != "c009"]
    if version < "0007" and question.startswith(("measure", "results")):
        for result in then.get("campaigns", [then]):
            del result["tiers"]  # They went by a column of yes and no, which is no tier.
    if version < "0008" and question.startswith("results"):
        for key in ("profit", "profit_low", "profit_high"):
            del then[key]  # The total left out the orders after each window.
    return then


def test_the_newest_format_has_a_kept_workspace():
    newest = known_formats(bundled("migrations"))[-1]
    assert newest in FORMATS, "Run: python -m tests.workspace.formats.make_workspace"


def test_every_fact_is_still_there(version):
    planner("status")
    tables = query("original.db", "SELECT name FROM sqlite_master WHERE type = 'table'")
    for table in {name for (name,) in tables} - REBUILDABLE - CACHES - BOOKKEEPING:
        columns = query("original.db", f"SELECT name FROM pragma_table_info('{table}')")
        kept = RESHAPED.get(table) or [name for (name,) in columns]
        facts = f"SELECT {', '.join(f'[{name}]' for name in kept)} FROM [{table}]"
        assert Counter(query("workspace.db", facts)) == Counter(query("original.db", facts)), table
    assert query("workspace.db", "PRAGMA integrity_check") == [("ok",)]


def test_the_commands_say_what_they_said_and_work_goes_on(version):
    for question, then in json.loads(unpacked(f"{version}.json")).items():
        assert_still_says(answer(question), by_todays_rules(version, question, then), question)

    planner("report May --out result.pdf")
    assert len(answer("score --out out.csv")) > 80
    assert answer("launch Draft --date 2025-08-01 --json")["status"] == "launched"
    Path("new.csv").write_text("customer_id,email,Message\nc020,kim20@example.com,Wrong invoice\n")
    assert answer("predict topics new.csv --out out.csv")[0]["prediction"] == "billing"
    planner("import new.csv --as customers")
    assert "c020" not in {row["customer_id"] for row in answer("customers --out out.csv")}
