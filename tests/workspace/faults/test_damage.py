import random
import sqlite3
from contextlib import closing

import pytest

from planner.domain.terms import Terms
from planner.workflows import offers
from planner.workflows.campaigns import plan
from tests.shops import book, query
from tests.workspace.formats.made_up_files import made_up_files
from tests.workspace.formats.unpacking import unpack

PAGE = 4096


def overwritten(start, content):
    def damage(workspace):
        with workspace.path.open("r+b") as file:
            file.seek(start(workspace) if callable(start) else start)
            file.write(content)

    return damage


def first_page(name):
    found = f"SELECT rootpage - 1 FROM sqlite_master WHERE name = '{name}'"
    return lambda workspace: query(workspace, found)[0][0] * PAGE


def edited(statement):
    def damage(workspace):
        with closing(sqlite3.connect(workspace.path)) as connection:
            connection.executescript(statement)

    return damage


def cut(workspace):
    workspace.path.write_bytes(workspace.path.read_bytes()[: -PAGE * 3 - 100])


def misspelt_in_an_index(workspace):
    """Every page is well formed, but a look-up would miss the opt-out."""
    *before, last = workspace.path.read_bytes().split(b"stranger@")
    workspace.path.write_bytes(b"stranger@".join(before) + b"strangeR@" + last)


LEAVES_OPT_OUTS = {
    "zeroed page": overwritten(first_page("order_line"), bytes(PAGE)),
    "random page": overwritten(first_page("contact"), random.Random(0).randbytes(PAGE)),
    "json": edited("UPDATE contact SET addressee = '{\"label' WHERE rank = 1"),
    "offer": edited("UPDATE offer SET options = substr(options, 2)"),
    "empty offer": edited("UPDATE offer SET options = ''"),
    "offer's cost": edited("UPDATE offer SET options = json_set(options, '$.cost', -1)"),
    "offer's channel": edited("UPDATE offer SET options = json_remove(options, '$.channel')"),
    "lost offers": edited("DELETE FROM campaign_offer"),
    "lost column": edited("ALTER TABLE orders RENAME COLUMN code TO lost"),
    "lost version": edited("DROP TABLE alembic_version"),
}
MAY_TAKE_THEM = {
    "cut": cut,
    "index": misspelt_in_an_index,
    "zeroed start": overwritten(0, bytes(PAGE)),
    "signature": overwritten(0, b"garbage"),
    "schema format": overwritten(44, b"\xff" * 4),
    "application": overwritten(68, b"oops"),
    "lost consent": edited("DROP TABLE consent"),
    "lost people": edited("DELETE FROM identity WHERE id < 20"),
    "lost shop": edited("DELETE FROM shop"),
}


@pytest.mark.parametrize("name", LEAVES_OPT_OUTS | MAY_TAKE_THEM)
def test_it_is_refused_untouched_and_can_be_restored(lived_in, lived_in_file, planner, name):
    planner("customer", "opt-out", "c030")
    (LEAVES_OPT_OUTS | MAY_TAKE_THEM)[name](lived_in)
    damaged = lived_in.path.read_bytes()
    refused = planner("customer", "tag", "c001", "new")
    assert refused.code == 1 and "is damaged" in refused.stderr and "restore" in refused.stderr
    assert lived_in.path.read_bytes() == damaged

    restored = planner("restore", lived_in_file)
    assert restored.code == 0 and len(lived_in.automatic_backups()) == 1
    if name in LEAVES_OPT_OUTS or "too damaged" not in restored.stderr:
        assert "still hold" in restored.stderr and book(lived_in)["c030"]["may_mail"] == "no"


def test_a_large_workspace_is_checked_on_request_and_before_a_backup_or_a_list(
    lived_in, planner, monkeypatch, tmp_path
):
    monkeypatch.setattr("planner.store.db.workspace._CHECKED_BYTES", 0)
    assert "no damage" in planner("check").stdout
    planner("backup", "good.db")
    good = (tmp_path / "good.db").read_bytes()
    misspelt_in_an_index(lived_in)
    assert planner("status").code == 0
    for command in ("check", "backup good.db --force", "export May --out list.csv"):
        assert "is damaged" in planner(*command.split()).stderr
    assert (tmp_path / "good.db").read_bytes() == good


def test_a_damaged_workspace_is_not_upgraded(workspace, planner):
    unpack("0001", workspace.path)
    misspelt_in_an_index(workspace)
    damaged = workspace.path.read_bytes()
    assert "is damaged" in planner("status").stderr
    assert workspace.path.read_bytes() == damaged and not workspace.automatic_backups()


def test_a_fault_of_ours_is_one_message(planner, monkeypatch, faults):
    monkeypatch.setattr(offers, "list_offers", lambda workspace: 1 / 0)
    failed = planner("offer", "list")
    assert failed.code == 1 and len(failed.stderr.splitlines()) == 1
    assert "planner check" in failed.stderr and "ZeroDivisionError" in failed.stderr
    assert faults.pop().exc_info[0] is ZeroDivisionError


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM cached_column WHERE name IN ('p_buy', 'mail')",
        "UPDATE cached_column SET data = substr(data, 4) WHERE name IN ('p_buy', 'mail')",
        "UPDATE cached_column SET dtype = 'junk'",
    ],
)
def test_a_damaged_cache_is_worked_out_again(stocked, damage):
    before = plan.draft(stocked, "Spring", ["card"], Terms(0.5)).forecast
    edited(damage)(stocked)
    assert plan.draft(stocked, "Spring", ["card"], Terms(0.5)).forecast == before


@pytest.mark.parametrize("name", ["reviews", "customers", "later"])
def test_an_import_breaks_no_link_though_it_does_not_check_them(lived_in, planner, name):
    made_up_files()[f"{name}.csv"].replace("c001", "c002").iloc[1:].to_csv("again.csv", index=False)
    assert planner("import", "again.csv").code == 0
    assert query(lived_in, "PRAGMA foreign_key_check") == []
