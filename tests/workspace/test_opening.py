import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from planner.common.errors import WorkspaceError
from planner.store.db.sqlite import uri
from planner.store.db.workspace import Workspace
from planner.store.workspace import peek, shop


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def assert_refused_untouched(path, says):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(WorkspaceError, match=says):
        Workspace(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_a_workspace_and_its_copy_are_for_their_owner_only(tmp_path):
    workspace = Workspace(tmp_path / "new folder" / "50% off?.db")
    workspace.copy_to(tmp_path / "copy.db")
    assert workspace.path.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\till\office\shop.db"), "file:////till/office/shop.db"),
        (PureWindowsPath(r"C:\Zoë\#1 at 50%.db"), "file:///C:/Zoë/%231 at 50%25.db"),
        (PurePosixPath("/home/why?.db"), "file:///home/why%3F.db"),
    ],
)
def test_a_uri_names_no_host_and_escapes_what_sqlite_would_read(path, address):
    assert uri(path, "mode=ro") == f"{address}?mode=ro"


@pytest.mark.skipif(os.name != "posix", reason="Windows allows few of these in a name")
@pytest.mark.parametrize("name", ["a?mode=memory&b#c.db", "%41 Zoë's\\店.db"])
def test_any_name_opens_that_very_file(stocked, tmp_path, name):
    stocked.copy_to(tmp_path / name)
    path = Workspace(Path(f"/{tmp_path}", name)).path  # Two slashes, as a share has.
    assert peek.names(path, "offer") == ["card"]


def test_an_old_sqlite_is_refused_before_a_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.33.0")
    assert_refused_untouched(tmp_path / "new.db", r"needs SQLite 3\.34 .* has 3\.33\.0\. Update")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 0))
    assert Workspace(tmp_path / "new.db").path.exists()


def test_a_sqlite_without_json_is_refused(tmp_path, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, statement):
            return super().execute(statement.replace("json_", "missing_"))

    monkeypatch.setattr(sqlite3, "connect", WithoutJson)
    assert_refused_untouched(tmp_path / "new.db", "JSON functions, .* without them")


def test_a_newer_workspace_is_refused(workspace):
    change(workspace.path, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_untouched(workspace.path, "newer version")


def test_a_workspace_that_lost_its_version_is_refused(workspace):
    change(workspace.path, "DELETE FROM alembic_version")
    assert_refused_untouched(workspace.path, "damaged")


def test_a_truncated_workspace_is_refused(workspace):
    workspace.path.write_bytes(workspace.path.read_bytes()[:5000])
    assert_refused_untouched(workspace.path, "damaged")


@pytest.mark.parametrize("content", [b"x", b"customer,date,amount\n" * 50])
def test_another_kind_of_file_is_refused(tmp_path, content):
    (tmp_path / "orders.csv").write_bytes(content)
    assert_refused_untouched(tmp_path / "orders.csv", "not a Campaign Planner workspace")


def test_another_programs_database_is_refused(tmp_path):
    change(tmp_path / "other.db", "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
    assert_refused_untouched(tmp_path / "other.db", "not a Campaign Planner workspace")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(WorkspaceError, match="Cannot use"):
        Workspace(tmp_path)


def test_a_workspace_in_use_says_so(workspace, monkeypatch):
    monkeypatch.setattr("planner.store.db.connection._WAIT_SECONDS", 0)
    with workspace.writing(), pytest.raises(WorkspaceError, match="in use"), workspace.writing():
        pass


def test_a_failed_transaction_leaves_nothing(workspace):
    with pytest.raises(KeyError), workspace.writing() as db:
        shop.profile(db).name = "Half done"
        db.flush()
        raise KeyError
    with workspace.reading() as db:
        assert shop.profile(db).name == ""
