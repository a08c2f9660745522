import re
from pathlib import Path

import pytest
from typer.main import get_command

from planner.cli.main import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*.md"))]
TYPED = re.compile(r"(?:`|^ {4}|^(?=.*--))planner ((?!--db)[a-z][^`\n]*)", re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_options_and_links_exist(page):
    text = page.read_text("utf-8")
    for line in TYPED.findall(text):
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands") and words[0].replace("-", "").isalpha():
            command = command.commands[words.pop(0)]
        known = {
            name for option in command.params for name in (*option.opts, *option.secondary_opts)
        }
        assert set(re.findall(r"--[a-z-]+", line)) <= known | {"--help"}, line
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in get_command(app).commands if f"planner {name}" not in manual] == []
