import shlex

import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.workflows.offers import add_offer


@pytest.fixture
def tab(planner, monkeypatch):
    """What bash is offered for the last of these words."""

    def tab(*words):
        monkeypatch.setenv("_PLANNER_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", "\n".join(["planner", *map(str, words)]))
        monkeypatch.setenv("COMP_CWORD", str(len(words)))
        done = planner(db=None)
        assert (done.code, done.stderr) == (0, "")
        return list(filter(None, done.stdout.splitlines()))

    return tab


def test_commands_and_options(tab):
    assert tab("lau") == ["launch"]
    assert tab("shop", "--log") == ["--logo"]


def test_files_are_left_to_the_shell(tab):
    assert tab("import", "ord") == []


def test_names_come_from_the_workspace_in_use(tab, stocked, monkeypatch):
    assert tab("offer", "edit", "") == []
    assert tab("--db", stocked.path, "offer", "edit", "") == ["card"]
    assert tab("--db", "=", stocked.path, "plan", "June", "--offer", "c") == ["card"]
    monkeypatch.setenv("PLANNER_DB", str(stocked.path))
    assert tab("offer", "delete", "") == ["card"]
    assert tab("plan", "June", "--audience", "Un") == ["Unhappy"]
    assert tab("predict", "") == ["sentiment"]


@pytest.mark.parametrize(("typed", "quote"), [("Tea\\ ", ""), ('"Tea ', '"'), ("'Tea ", "'")])
def test_a_name_is_inserted_as_one_word(tab, workspace, typed, quote):
    name = 'Tea & "Kim\'s" (5%)'
    add_offer(workspace, Offer(name, Channel.MAIL, cost=1))
    (offered,) = tab("--db", workspace.path, "offer", "edit", typed)
    assert shlex.split(quote + offered + quote) == [name]


def test_nothing_is_created_or_changed(tab, tmp_path, data_folder):
    (tmp_path / "notes.db").write_text("not a workspace")
    before = sorted(tmp_path.iterdir())
    for db in ("missing.db", "notes.db", "."):
        assert tab("--db", db, "launch", "") == []
    assert tab("launch", "") == []
    assert sorted(tmp_path.iterdir()) == before and not data_folder.exists()


def test_zsh_is_given_an_apostrophe_that_survives_its_eval(planner, workspace, monkeypatch):
    add_offer(workspace, Offer("Mother's Day", Channel.MAIL, cost=1))
    monkeypatch.setenv("PLANNER_DB", str(workspace.path))
    monkeypatch.setenv("_PLANNER_COMPLETE", "complete_zsh")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "planner offer edit Mo")
    assert "Mother's Day" in shlex.split(planner(db=None).stdout)[1]
