import json
import os
import shutil
from dataclasses import dataclass
from logging.handlers import BufferingHandler

import pytest

from planner.cli.main import run
from planner.common.errors import FAULTS
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.store.db.workspace import Workspace
from planner.workflows.customers.score import score
from planner.workflows.offers import add_offer
from tests import shops

pytest_plugins = ["tests.user"]


def pytest_configure():
    # The workers already fill the cores, and idle maths threads would spin against them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Stands in for the user's data folder."""
    folder = tmp_path_factory.mktemp("data") / "campaign-planner"
    monkeypatch.setattr(
        "planner.workflows.workspace.places.user_data_path", lambda *_, **__: folder
    )
    monkeypatch.setenv("XDG_DATA_HOME", str(folder.parent))
    monkeypatch.delenv("PLANNER_DB", raising=False)
    return folder


@pytest.fixture(autouse=True)
def faults():
    """The app and the commands turn a crash into a message. A test that means one clears this."""
    seen = BufferingHandler(capacity=1000)
    FAULTS.addHandler(seen)
    yield seen.buffer
    FAULTS.removeHandler(seen)
    if seen.buffer:
        raise AssertionError("An unforeseen error was shown") from seen.buffer[0].exc_info[1]


@pytest.fixture(scope="session")
def blank_file(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("blank") / "blank.db").path


@pytest.fixture
def workspace(tmp_path, blank_file):
    """An empty workspace."""
    return Workspace(shutil.copy(blank_file, tmp_path / "workspace.db"))


@dataclass(frozen=True)
class Result:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.code == 0, self.stderr
        return json.loads(self.stdout)


@pytest.fixture
def planner(workspace, tmp_path, monkeypatch, capsys):
    """Runs the command line on `workspace`, in `tmp_path`: `planner("status", "--json").json`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def planner(*arguments, db=workspace.path):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            run([*(["--db", str(db)] if db else []), *map(str, arguments)])
        return Result(stopped.value.code, *capsys.readouterr())

    return planner


@pytest.fixture(scope="session")
def stocked_file(tmp_path_factory, blank_file):
    stocked = Workspace(shutil.copy(blank_file, tmp_path_factory.mktemp("stocked") / "shop.db"))
    shops.load(stocked, *shops.order_lines())
    shops.load(stocked, *shops.customer_lines())
    add_offer(stocked, Offer("card", Channel.MAIL, cost=0.5))
    score(stocked)
    return stocked.path


@pytest.fixture
def stocked(workspace, stocked_file):
    """`workspace`, holding the scored shop of `shops` and a postcard offer called "card"."""
    shutil.copy(stocked_file, workspace.path)
    return workspace
