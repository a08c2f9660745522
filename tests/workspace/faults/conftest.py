import shutil

import pytest

from planner.store.db.workspace import Workspace
from tests.workspace.formats.unpacking import FORMATS, unpack


@pytest.fixture(scope="session")
def lived_in_file(tmp_path_factory):
    path = unpack(FORMATS[-1], tmp_path_factory.mktemp("lived in") / "shop.db")
    return Workspace(path, back_up=False).path


@pytest.fixture
def lived_in(workspace, lived_in_file):
    """`workspace`, holding the shop of `make_workspace`, which uses every table."""
    shutil.copy(lived_in_file, workspace.path)
    return Workspace(workspace.path)
