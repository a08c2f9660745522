import ctypes
import sys
from contextlib import contextmanager

import pytest

from planner.store.db.workspace import Workspace
from planner.store.workspace import shop
from planner.workflows.workspace.overview import overview
from tests.shops import rows
from tests.workspace.faults.naming import name_shop
from tests.workspace.formats.unpacking import unpack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's capabilities")


@contextmanager
def bound_by_file_modes():
    """Root too, by giving up CAP_DAC_OVERRIDE in this thread and those that it starts."""
    system, sets = ctypes.CDLL(None), (ctypes.c_uint32 * 6)()
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)
    system.capget(header, sets)
    usual = sets[0]
    sets[0] &= ~0b10
    assert system.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = usual
        system.capset(header, sets)


@pytest.fixture(params=["file", "folder"])
def locked(request, tmp_path):
    """Makes a workspace of the given bytes, which cannot be written."""
    path = tmp_path / "locked" / "shop.db"
    path.parent.mkdir()

    def lock(content):
        path.write_bytes(content)
        (path if request.param == "file" else path.parent).chmod(0o500)
        return path

    with bound_by_file_modes():
        yield lock
    path.parent.chmod(0o700)


def test_it_can_be_read_and_exported_but_not_changed(lived_in, locked, planner, blank_file):
    path = locked(before := lived_in.path.read_bytes())
    for command in ("status --json", "measure May --json"):
        here, there = planner(*command.split(), db=path).json, planner(*command.split()).json
        assert here | {"workspace": ""} == there | {"workspace": ""}
    assert planner("export", "May", "--out", "list.csv", db=path).code == 0
    assert len(rows(lived_in.path.with_name("list.csv"))) > 40
    assert planner("score", "--days", "45", "--bundled-only", "--out", "s.csv", db=path).code == 0
    assert planner("segments", "--json", db=path).json["buyers"] > 80
    assert planner("backup", "copy.db", db=path).code == 0

    assert "is read-only" in planner("customer", "opt-out", "c030", db=path).stderr
    assert planner("restore", blank_file, db=path).code == 1
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_caches_go_to_a_copy_that_lasts_until_the_file_changes(lived_in, locked):
    workspace = Workspace(path := locked(before := lived_in.path.read_bytes()))
    with workspace.caching() as db:
        shop.profile(db).name = "Cached"
    assert overview(workspace).name == "Cached" and path.read_bytes() == before

    path.parent.chmod(0o700)
    path.chmod(0o600)
    name_shop(Workspace(path), "Renamed")
    assert overview(workspace).name == "Renamed"


def test_an_old_format_says_why_it_cannot_be_opened(locked, planner, tmp_path):
    path = locked(unpack("0001", tmp_path / "old.db").read_bytes())
    refused = planner("status", db=path).stderr
    assert "from an earlier version" in refused and "is read-only" in refused
    assert list(path.parent.iterdir()) == [path]
