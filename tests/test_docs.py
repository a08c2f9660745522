import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from planner.cli.main import app
from tests import shops

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [README, ROOT / "CHANGELOG.md", *MANUAL, *sorted(ROOT.glob("models/*.md"))]
PLANNER = get_command(app)
# A command starts a line of an example, or a span of code, which may wrap.
TYPED = re.compile(r"(?:^(?: {4})?|bin/)planner ([^`#\n]*)|`planner\s([^`]*)`", re.MULTILINE)
OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")

each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def options(command):
    return {"--help"} | {name for p in command.params for name in (*p.opts, *p.secondary_opts)}


def all_options(command):
    return options(command).union(*map(all_options, getattr(command, "commands", {}).values()))


def contents():
    """The pages of the manual, in the README's order."""
    links = re.findall(r"\]\((docs/[^)#]*\.md)\)", README.read_text("utf-8"))
    return [ROOT / link for link in dict.fromkeys(links)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_commands_exist_and_take_the_options_shown(page):
    for line in map("".join, TYPED.findall(page.read_text("utf-8"))):
        command, words = PLANNER, re.sub(r"^--db \S+", "", line).split()
        while words and hasattr(command, "commands") and re.fullmatch("[a-z][a-z-]*", words[0]):
            command = command.commands[words.pop(0)]
        assert set(OPTION.findall(" ".join(words))) <= options(command), line


@each_page
def test_options_named_on_their_own_exist(page):
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("models/*.py")]
    of_scripts = OPTION.findall("".join(script.read_text("utf-8") for script in scripts))
    named = OPTION.findall(" ".join(re.findall(r"`(--[^`]*)`", page.read_text("utf-8"))))
    assert set(named) <= all_options(PLANNER).union(of_scripts)


@each_page
def test_links_and_scripts_exist(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
    for folder, script in re.findall(r"python -m (benchmarks|models|docs)\.(\w+)", text):
        assert (ROOT / folder / f"{script}.py").exists(), script


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    assert [name for name in PLANNER.commands if f"planner {name}" not in manual] == []
    for name, group in PLANNER.commands.items():
        rows = " ".join(row for row in manual.splitlines() if f"`planner {name} " in row)
        named = re.findall(rf"`(?:planner {name} )?([a-z-]+)", rows)
        assert set(getattr(group, "commands", ())) <= set(named), name


def test_the_readme_leads_to_every_page():
    assert sorted(contents()) == MANUAL


def test_the_guide_leaves_the_methods_to_the_reference():
    guide = " ".join(page.read_text("utf-8") for page in ROOT.glob("docs/guide/*.md"))
    assert re.findall(r"(?i)\b(?:odds|qini|rfm|auc|regression|column generation)\b", guide) == []


def test_the_architecture_names_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for path in re.findall(r"`([\w.]+/[\w./]+)`", page):
        assert (ROOT / path).exists() or (ROOT / "planner" / path).exists(), path


def test_the_code_points_to_pages_that_exist():
    for source in [*ROOT.glob("planner/**/*.py"), *ROOT.glob("tests/*/**/*.py")]:
        for path in re.findall(r"docs/[\w/-]+\.md", source.read_text("utf-8")):
            assert (ROOT / path).exists(), source


def test_the_guide_runs_as_it_is_written(planner, tmp_path):
    shops.write(tmp_path, *shops.order_lines(), name="orders.csv")
    shops.write(tmp_path, *shops.customer_lines(), name="customers.csv")
    shops.write(tmp_path, "c002", name="left.csv")
    shops.write(tmp_path, "customer_id,date,amount", "c001,2025-08-01,10", name="later-orders.csv")
    guide = "".join(page.read_text("utf-8") for page in contents() if page.parent.name == "guide")
    for line in re.findall(r"^    planner (.*)", guide, re.MULTILINE):
        result = planner(*shlex.split(line))
        assert result.code == 0, (line, result.stderr)
    assert (tmp_path / "labels.pdf").read_bytes().startswith(b"%PDF")


def test_the_readme_takes_a_shop_from_its_files_to_a_list_and_a_report(planner, tmp_path):
    shops.write(tmp_path, *shops.order_lines(), name="orders.csv")
    shops.write(tmp_path, *shops.customer_lines(), name="customers.csv")
    readme = README.read_text("utf-8")
    for line in [*re.findall(r"^planner (.*)", readme, re.MULTILINE), "measure Spring"]:
        result = planner(*shlex.split(line))
        assert result.code == 0, (line, result.stderr)
    assert shops.rows(tmp_path / "list.csv")
    assert (tmp_path / "spring.pdf").read_bytes().startswith(b"%PDF")
