"""Two programs on one workspace. Threads stand in for them, since SQLite locks both alike."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from planner.common.errors import BusyError, ChangedMeanwhileError, WorkspaceError
from planner.common.progress import WAITING, Cancelled, while_waiting
from planner.domain.terms import Terms
from planner.store.db.connection import Database
from planner.store.db.workspace import Workspace
from planner.store.workspace import restoring
from planner.workflows.campaigns import plan
from planner.workflows.workspace.backup import restore
from planner.workflows.workspace.overview import overview
from tests.shops import dump
from tests.workspace.faults.naming import name_shop
from tests.workspace.formats.unpacking import unpack


@pytest.fixture(autouse=True)
def short_tries(monkeypatch):
    monkeypatch.setattr("planner.store.db.connection._TRY_SECONDS", 0.01)


@pytest.fixture
def other(workspace):
    with closing(sqlite3.connect(workspace.path, isolation_level=None)) as connection:
        yield connection


@pytest.mark.parametrize("busy", ["BEGIN", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
def test_a_command_says_that_it_waits_and_then_goes_ahead(other, planner, monkeypatch, busy):
    said = []
    other.execute(busy)
    other.execute("SELECT * FROM shop").fetchall()
    monkeypatch.setattr(
        "planner.cli.kit.output.notify", lambda notices: (said.extend(notices), other.rollback())
    )
    assert planner("shop", "--name", "Patient", "--json").json["name"] == "Patient"
    assert said == [f"{WAITING}…"]


def test_a_wait_can_be_cancelled(workspace, other):
    def cancel():
        raise Cancelled

    other.execute("BEGIN")
    other.execute("SELECT * FROM shop").fetchall()
    with while_waiting(cancel), pytest.raises(Cancelled):
        name_shop(workspace, "Never")
    assert overview(workspace).name == ""


@pytest.mark.parametrize("version", [None, "0001"])
def test_several_programs_make_or_upgrade_a_workspace_once(tmp_path, version):
    path = tmp_path / "shared.db"
    before = [dump(Database(unpack(version, path)))] if version else []
    with ThreadPoolExecutor(3) as programs:
        first, *_ = programs.map(Workspace, [path] * 3)
    first.check()
    assert [dump(Database(backup)) for backup in first.automatic_backups()] == before


def test_nothing_can_be_written_between_a_restores_reading_and_its_replacing(
    lived_in, blank_file, monkeypatch
):
    def keep(restored, promises):
        with pytest.raises(BusyError):
            name_shop(lived_in, "Would be lost")

    monkeypatch.setattr("planner.store.db.connection._WAIT_SECONDS", 0)
    monkeypatch.setattr(restoring, "_keep", keep)
    assert overview(restore(lived_in.path, blank_file).workspace).name == ""


def test_a_revision_does_not_come_round_again_after_a_restore(lived_in, blank_file):
    before = overview(lived_in).revision
    assert overview(restore(lived_in.path, blank_file).workspace).revision > before


def test_a_workspace_that_was_upgraded_or_removed_meanwhile(workspace, other):
    other.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(WorkspaceError, match="newer version"):
        name_shop(workspace, "Too old to write")
    other.close()
    workspace.path.unlink()
    with pytest.raises(WorkspaceError, match="still there"):
        overview(workspace)
    assert not workspace.path.exists()


@pytest.mark.parametrize("meanwhile", ["customer opt-out c030", "launch Draft"])
def test_a_plan_is_not_saved_if_its_grounds_changed_meanwhile(lived_in, planner, meanwhile):
    def progress(step, done):
        if step == "Saving the draft":
            assert planner(*meanwhile.split()).code == 0

    with pytest.raises(ChangedMeanwhileError):
        plan.draft(lived_in, "New", ["Card"], Terms(0.5), progress=progress)


def test_only_the_plan_that_was_agreed_is_launched(stocked):
    shown = plan.draft(stocked, "New", ["card"], Terms(0.5, everyone=True)).forecast
    replaced = plan.draft(stocked, "New", ["card"], Terms(0.6, everyone=True)).forecast
    with pytest.raises(ChangedMeanwhileError):
        plan.launch(stocked, "New", agreed=shown)
    assert plan.launch(stocked, "New", agreed=replaced).launched
