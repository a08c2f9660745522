import os
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from planner.store.db.connection import Database
from tests.shops import dump, order_lines, write
from tests.workspace.formats.unpacking import unpack

resource = pytest.importorskip("resource")


@contextmanager
def room_for(size):
    """No file can be written beyond that many bytes."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    ("command", "room", "says"),
    [
        ("import shop.csv", 600_000, "free space"),
        ("customer merge c030 c031", 20_000, "free space"),
        ("customer erase c030 --yes", 20_000, "free space"),
        ("backup precious.db --force", 100_000, "Cannot write precious.db"),
        ("restore other.db", 100_000, "The workspace is as it was"),
        ("restore other.db", 500_000, "Cannot write"),
        ("export May --out precious.csv --force", 1000, "Cannot write precious.csv"),
        ("export May --out list.xlsx", 1000, "Cannot write list.xlsx"),
        ("export May --format labels --out labels.pdf", 1000, "Cannot write labels.pdf"),
    ],
)
def test_nothing_is_lost_or_left_behind(lived_in, planner, blank_file, command, room, says):
    write(Path(), *order_lines())
    Path("other.db").write_bytes(blank_file.read_bytes())
    for name in ("precious.db", "precious.csv"):
        Path(name).write_text("precious")
    before, files = dump(lived_in), set(Path().iterdir())
    with room_for(room):
        failed = planner(*shlex.split(command))
    assert failed.code == 1 and says in failed.stderr
    assert dump(lived_in) == before
    assert set(Path().iterdir()) == files
    assert {path.read_text() for path in Path().glob("precious.*")} == {"precious"}


def test_a_full_disk_is_named(lived_in, planner, monkeypatch):
    monkeypatch.setattr(
        "planner.store.db.workspace.Database", lambda *usual: Database(*usual, "max_page_count = 1")
    )
    failed = planner("import", write(Path(), *order_lines(), *order_lines()[1:] * 9))
    assert "the disk is full" in failed.stderr


def test_no_upgrade_without_room_for_its_backup(planner, tmp_path):
    old = unpack("0001", tmp_path / "old.db")
    before = old.read_bytes()
    with room_for(100_000):
        failed = planner("status", db=old)
    assert "could not be upgraded. Cannot write" in failed.stderr
    assert old.read_bytes() == before and not list(tmp_path.glob("old.db?*"))
    assert planner("status", db=old).code == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_result_that_cannot_be_printed(planner, monkeypatch):
    with os.fdopen(os.open("/dev/full", os.O_WRONLY), "w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        failed = planner("status", "--json")
    assert failed.code == 1 and "Cannot print the result: No space" in failed.stderr
