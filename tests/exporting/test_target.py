import errno
import os

import pandas as pd
import pytest

from planner.common.errors import AlreadyExistsError, FileError
from planner.exporting.files import Target
from planner.exporting.tables import write_table

TABLE = pd.DataFrame({"id": ["1"]})


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.csv").write_text("precious")
    return tmp_path / "old.csv"


def test_a_file_is_replaced_only_when_asked(old):
    with pytest.raises(AlreadyExistsError, match="--force"):
        write_table(TABLE, Target(old))
    assert old.read_text() == "precious"
    write_table(TABLE, Target(old, overwrite=True))
    assert old.read_text() == "id\n1\n"


def test_a_failed_write_keeps_the_old_file_and_leaves_no_scraps(old):
    with pytest.raises(FileError, match="disk full"), Target(old, True).writing() as scratch:
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, "disk full")
    assert old.read_text() == "precious"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("name", "says"), [("t.doc", "must end in"), ("no/t.csv", "no folder"), ("d.csv", "a folder")]
)
def test_an_unusable_name_is_refused(tmp_path, name, says):
    (tmp_path / "d.csv").mkdir()
    with pytest.raises(FileError, match=says):
        write_table(TABLE, Target(tmp_path / name, overwrite=True))


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
def test_a_list_is_for_its_owner_only(tmp_path):
    write_table(TABLE, Target(tmp_path / "t.csv"))
    assert (tmp_path / "t.csv").stat().st_mode & 0o777 == 0o600
