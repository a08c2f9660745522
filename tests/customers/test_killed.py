import os
import shutil

import pytest

from planner.domain.terms import Terms
from planner.importing.parsed import ReadOptions
from planner.store.db.connection import Database
from planner.store.db.workspace import Workspace
from planner.workflows.campaigns import plan
from planner.workflows.customers import book as keeping
from planner.workflows.customers import privacy
from planner.workflows.importing.import_files import import_files
from planner.workflows.importing.undo_import import undo_latest
from tests.shops import dump, query, write
from tests.workspace.formats.unpacking import unpack

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

LATER = ["customer_id,date,amount", *(f"c{n % 300:03},2025-07-01,{n}" for n in range(1, 900))]
WORK = {
    "import": lambda w: import_files(w, [write(w.path.parent, *LATER)], ReadOptions()),
    "undo": undo_latest,
    "launch": lambda w: plan.launch(w, "Spring"),
    "merge": lambda w: keeping.merge(w, "c001", "c002"),
    "erase": lambda w: privacy.erase_person(w, "c001"),
}


def watch(monkeypatch, on_step):
    """Call `on_step` as SQLite works, with so small a cache that it writes to the file early."""
    connect = Database.connect

    def watched(self):
        connection = connect(self)
        connection.execute("PRAGMA cache_size = 2")
        connection.set_progress_handler(on_step, 50)
        return connection

    monkeypatch.setattr(Database, "connect", watched)


def killed(work, monkeypatch, after_steps):
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    steps = iter(range(after_steps))
    watch(monkeypatch, lambda: next(steps, None) is None and os._exit(9))
    try:
        work()
    finally:
        os._exit(0)


def test_a_killed_upgrade_leaves_the_old_format_whole(tmp_path, monkeypatch):
    path, steps = unpack("0001", tmp_path / "old.db"), []
    before = dump(Database(path))
    with monkeypatch.context() as counting:
        watch(counting, lambda: steps.append(1))
        Workspace(shutil.copy(path, tmp_path / "spare.db"))

    left_a_journal = False
    for share in (0.2, 0.5, 0.7, 0.8, 0.9, 0.99):
        assert killed(lambda: Workspace(path), monkeypatch, int(len(steps) * share))
        left_a_journal |= (tmp_path / "old.db-journal").exists()
        assert dump(Database(path)) == before
    assert left_a_journal
    (backup,) = Workspace(path).automatic_backups()
    assert dump(Database(backup)) == before


@pytest.mark.parametrize("name", WORK)
def test_work_that_is_killed_leaves_the_workspace_as_it_was(stocked, monkeypatch, tmp_path, name):
    plan.draft(stocked, "Spring", ["card"], Terms(0.5))
    before, steps = dump(stocked), []
    spare = Workspace(shutil.copy(stocked.path, tmp_path / "spare.db"))
    with monkeypatch.context() as counting:
        watch(counting, lambda: steps.append(1))
        WORK[name](spare)
    assert dump(spare) != before

    for share in (0.15, 0.35, 0.55, 0.75, 0.95):
        assert killed(lambda: WORK[name](stocked), monkeypatch, int(len(steps) * share))
        assert dump(Workspace(stocked.path)) == before
    assert query(stocked, "PRAGMA integrity_check") == [("ok",)]
