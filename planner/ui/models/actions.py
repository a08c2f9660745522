"""Training, scoring and comparing, each from a file that the user picks."""

from pathlib import Path
from typing import TYPE_CHECKING

from planner import workflows
from planner.common import entry
from planner.common.dataset import ColumnType, Dataset
from planner.exporting.files import TABLES
from planner.importing.parsed import ReadOptions
from planner.learning.request import Request, Task
from planner.ui.desk import Desk
from planner.ui.importing.reading import until_settled
from planner.ui.kit.dialogs import Menu
from planner.ui.kit.fields import Choice, Entry
from planner.ui.picking import pick_file
from planner.ui.result_screen import ResultScreen
from planner.ui.saving import announce, ask_target

if TYPE_CHECKING:
    from planner.workflows.models import Model


_MOST_ARMS = 20
_NONE = ("none", None)


async def train(desk: Desk) -> None:
    picked = await _table(desk, "Pick a table of past contacts")
    if picked is None:
        return
    path, _, data = picked
    tasks = [("yes or no", Task.YES_NO), ("an amount", Task.AMOUNT), ("a class", Task.CLASS)]
    fields = [
        Entry("name", "Name", entry.name, path.name.partition(".")[0][:60]),
        _outcome(data),
        Choice("task", "It is", [("as its values show", None), *tasks]),
        Choice("arm", "Arm", [_NONE, *_groups(data)], hint="In a random test: what each got."),
        Choice("text", "Text", [_NONE, *_texts(data)], hint="To learn from what people wrote."),
        _columns(data, "ignore", "Leave out", "Columns that you only know afterwards."),
        _columns(data, "keep", "Keep", "Columns to use even if they look like ids or hindsight."),
    ]
    given = await desk.fill_in(f"Learn from {data.name}", fields, "Train")
    if given is None:
        return
    name = given.pop("name")
    control = given["arm"] and await _control(desk, data, given["arm"])
    if given["arm"] and control is None:
        return
    taken = any(other.casefold() == name.casefold() for other in desk.shop.models)
    if taken and not await desk.confirm("Replace the model?", [name], "Replace"):
        return
    request = Request(control=control, **{k: v for k, v in given.items() if v is not None})
    await desk.slow(
        "Training",
        lambda workspace, progress: workflows.train.train(workspace, name, data, request, progress),
    )
    await desk.reload()
    for notice in data.notices[:3]:
        desk.notify(notice)


async def predict(desk: Desk, model: "Model") -> None:
    path = await pick_file(desk, "Pick the table to score")
    stem = f"{path.name.partition('.')[0]} scored" if path else ""
    answer = await ask_target(desk, "Save the scores", stem, TABLES) if path else None
    if path is None or answer is None:
        return
    done = await until_settled(
        desk,
        "Scoring",
        lambda options, progress: workflows.predict.predict_file(
            desk.workspace, model.name, path, answer[0], options, progress
        ),
    )
    if done:
        await announce(desk, done[1])


async def compare(desk: Desk) -> None:
    picked = await _table(desk, "Pick a table with a row for each person")
    if picked is None:
        return
    path, options, data = picked
    entry.require(bool(_groups(data)), f"No column of {data.name} sorts its rows into groups.")
    fields = [
        _outcome(data),
        Choice("arm", "Arm", _groups(data), hint="What each person got, such as a discount."),
        Choice("by", "For each", [_NONE, *_groups(data)], hint="Such as a tier or a region."),
        _columns(data, "before", "Known before", "If a column is mistaken for a result."),
        _columns(data, "after", "Came after", "If a result is mistaken for a cause."),
    ]
    given = await desk.fill_in(f"Compare groups in {data.name}", fields, "Compare")
    control = await _control(desk, data, given["arm"]) if given else None
    if given is None or control is None:
        return
    comparison = await desk.slow(
        "Comparing",
        lambda _, progress: workflows.compare.compare_file(
            path,
            given["outcome"],
            given["arm"],
            control,
            given["by"],
            options,
            progress,
            before=given["before"] or (),
            after=given["after"] or (),
        ),
    )
    await desk.app.push_screen(
        ResultScreen(
            desk,
            f"{given['outcome']} by {given['arm']}",
            workflows.compare.exhibits(comparison),
            lambda target, paper: workflows.compare.write_comparison(
                desk.workspace, comparison, target, paper
            ),
        )
    )


async def _table(desk: Desk, title: str) -> tuple[Path, ReadOptions, Dataset] | None:
    path = await pick_file(desk, title)
    if path is None:
        return None
    read = await until_settled(
        desk,
        "Reading",
        lambda options, progress: workflows.train.read_table(path, options, progress),
    )
    return (path, *read) if read else None


def _outcome(data: Dataset) -> Choice:
    columns = [(name, name) for name in data.types if name not in data.personal]
    entry.require(bool(columns), f"{data.name} has nothing but ids, names and contact details.")
    return Choice("outcome", "Outcome", columns, columns[-1][0], hint="What happened.")


def _groups(data: Dataset) -> list[tuple[str, str]]:
    return [(name, name) for name in data.types if 2 <= data.written[name].nunique() <= _MOST_ARMS]


def _texts(data: Dataset) -> list[tuple[str, str]]:
    return [
        (name, name)
        for name, kind in data.types.items()
        if kind is ColumnType.TEXT and name not in data.personal
    ]


def _columns(data: Dataset, key: str, label: str, hint: str) -> Entry:
    def parse(text: str) -> tuple[str, ...]:
        return tuple(data.column(name.strip(), "this") for name in text.split(",") if name.strip())

    return Entry(key, label, parse, blank="none", hint=f"{hint} With commas between.")


async def _control(desk: Desk, data: Dataset, arm: str) -> str | None:
    sizes = data.written[arm].value_counts()
    choices = [(f"{value} ({size:,} rows)", str(value)) for value, size in sizes.items() if value]
    return await desk.ask(Menu("Which got nothing?", choices, f"The control group in “{arm}”."))
