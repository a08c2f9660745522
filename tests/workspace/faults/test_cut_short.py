"""Files that are being written when the program is killed or stopped."""

import itertools
import os
import shutil
import signal
import sys

import pytest

from planner.common.scratch import sweep
from planner.exporting.files import Target
from planner.store.db.connection import Database
from planner.store.db.sql import run
from planner.store.db.workspace import Workspace
from planner.workflows.customers.export import export_customers
from planner.workflows.workspace import demo
from planner.workflows.workspace.backup import back_up, restore
from planner.workflows.workspace.overview import overview
from tests.shops import dump, query
from tests.workspace.formats.unpacking import unpack

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def dies(work, arm):
    if child := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert code <= 0, "it failed by itself"
        return code < 0
    try:
        arm()
        work()
        os._exit(0)
    finally:
        os._exit(1)


def on_writing(size):
    """The system kills a program whose file passes its limit."""

    def arm():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return arm


def on_step(number):
    steps = itertools.count()

    def hook(event, _):
        if event in ("os.rename", "os.remove", "sqlite3.connect") and next(steps) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    return lambda: sys.addaudithook(hook)


def leave_half_done(path):
    """With its changes in the file, and the way back in a journal beside it."""
    with Database(path).transaction(write=True) as db:
        run(db, "PRAGMA cache_size = 2")
        run(db, "UPDATE orders SET amount = 1")
        run(db, "UPDATE order_line SET amount = 1")
        os.kill(os.getpid(), signal.SIGKILL)


def test_half_of_an_upgrades_backup_does_not_pass_for_one(tmp_path):
    path = unpack("0001", tmp_path / "old.db")
    before = dump(Database(path))
    assert dies(lambda: Workspace(path), on_writing(100_000))
    assert not list(tmp_path.glob("*.backup"))
    (backup,) = Workspace(path).automatic_backups()
    assert dump(Database(backup)) == before


@pytest.mark.parametrize(("write", "name"), [(back_up, "old.db"), (export_customers, "old.csv")])
def test_the_earlier_file_survives_and_scraps_are_swept_later(lived_in, tmp_path, write, name):
    (tmp_path / name).write_text("precious")
    assert dies(lambda: write(lived_in, Target(tmp_path / name, True)), on_writing(5000))
    assert (tmp_path / name).read_text() == "precious"

    (scraps,) = tmp_path.glob(".*")
    sweep(tmp_path)
    assert scraps.exists(), "another program may still be writing there"
    os.utime(scraps, (0, 0))
    Workspace(lived_in.path)
    assert not scraps.exists()


@pytest.mark.parametrize("kept_bytes", [None, 200_000], ids=["sound", "damaged"])
def test_a_killed_restore_is_done_or_not_begun(lived_in, blank_file, kept_bytes):
    before = lived_in.path.read_bytes()[:kept_bytes]
    for step in itertools.count(0, 3):
        lived_in.path.write_bytes(before)
        died = dies(lambda: restore(lived_in.path, blank_file), on_step(step))
        if lived_in.path.read_bytes() != before:
            break
        assert died
    restored = Workspace(lived_in.path)
    assert step > 5 and overview(restored).totals.orders == 0
    assert kept_bytes or query(restored, "SELECT 1 FROM consent WHERE answer = 'out'")
    assert len(restored.automatic_backups()[-1].read_bytes()) == len(before)


def test_a_backup_that_was_itself_cut_short_is_restored_as_it_was_before(lived_in, tmp_path):
    backup = shutil.copy(lived_in.path, tmp_path / "backup.db")
    amounts = query(lived_in, "SELECT amount FROM orders")
    assert dies(lambda: leave_half_done(backup), lambda: None)
    assert backup.read_bytes() != lived_in.path.read_bytes()
    assert query(restore(lived_in.path, backup).workspace, "SELECT amount FROM orders") == amounts


def test_a_killed_demos_journal_does_not_spoil_a_fresh_one(
    lived_in, blank_file, data_folder, monkeypatch
):
    data_folder.mkdir()
    old = shutil.copy(lived_in.path, data_folder / "demo.db")
    assert dies(lambda: leave_half_done(old), lambda: None)
    blank = Workspace(blank_file)
    monkeypatch.setattr(demo, "build_demo", lambda *_: blank)
    assert dump(demo.open_demo(fresh=True)) == dump(blank)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_a_command_is_one_line_and_changes_nothing(lived_in, planner, monkeypatch, number):
    before = dump(lived_in)
    monkeypatch.setattr("planner.store.db.workspace.commit", lambda db: signal.raise_signal(number))
    stopped = planner("customer", "erase", "c030", "--yes")
    assert (stopped.code, stopped.stderr.split(".")[0]) == (128 + number, "Stopped")
    assert dump(lived_in) == before
