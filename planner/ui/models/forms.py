"""What training and comparing ask about a table. `typed` is an earlier try, to start from."""

from collections.abc import Iterable, Mapping
from typing import Any

import planner.workflows.models.columns as columns
from planner.common import entry
from planner.domain.dataset import Dataset
from planner.learning.request import Task
from planner.ui.kit.fields import Choice, Entry, Field

Typed = Mapping[str, Any]

_NONE = ("none", None)
_TASKS = (
    ("as its values show", None),
    ("yes or no", Task.YES_NO),
    ("an amount", Task.AMOUNT),
    ("a class", Task.CLASS),
)
_ARM_HINT = "The column that says who got what, such as an offer or nothing."


def training_fields(data: Dataset, typed: Typed) -> list[Field]:
    def column(key: str, label: str, names: Iterable[str], hint: str) -> Choice:
        return Choice(key, label, [_NONE, *_named(names)], typed.get(key), hint=hint)

    def validation(key: str, label: str, hint: str) -> Choice:
        options = [("as the table shows", None), ("no", ""), *_named(data.types)]
        return Choice(key, label, options, typed.get(key), hint=hint)

    return [
        Entry("name", "Name", entry.name, typed["name"], hint="What to call the model."),
        _outcome(data, typed),
        Choice("task", "Kind", _TASKS, typed.get("task"), hint="What the outcome is."),
        column("arm", "Arm", columns.arms(data), f"{_ARM_HINT} Only if chance decided it."),
        column("text", "Text", columns.texts(data), "To learn from what people wrote, alone."),
        _several(data, typed, "ignore", "Leave out", "Columns that you only know afterwards."),
        _several(
            data, typed, "keep", "Keep", "Columns to use, though they look like ids or results."
        ),
        Entry(
            "yes",
            "Counts as yes",
            value=typed.get("yes") or "",
            blank="as its values show",
            hint="The outcome's value that means yes.",
        ),
        validation("by_time", "Test by time", "Test the model on the latest rows by this column."),
        validation("by_group", "Test by group", "Test it on values of this that it has not seen."),
    ]


def comparison_fields(data: Dataset, typed: Typed) -> list[Field]:
    arms = columns.arms(data)
    entry.require(bool(arms), f"No column of {data.name} sorts its rows into groups.")
    groups = [_NONE, *_named(columns.usable(data))]
    return [
        _outcome(data, typed),
        Choice("arm", "Arm", _named(arms), typed.get("arm"), hint=_ARM_HINT),
        Choice("by", "For each", groups, typed.get("by"), hint="Such as a tier or a region."),
        _several(
            data, typed, "before", "Known before", "Columns that it takes for results, wrongly."
        ),
        _several(
            data, typed, "after", "Came after", "Columns that are results of the campaign too."
        ),
    ]


def _named(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


def _outcome(data: Dataset, typed: Typed) -> Choice:
    names = columns.usable(data)
    entry.require(bool(names), f"{data.name} has nothing but ids, names and contact details.")
    hint = "The column of what happened. Enter opens the list, and Ctrl+S goes ahead."
    return Choice("outcome", "Outcome", _named(names), typed.get("outcome", names[-1]), hint=hint)


def _several(data: Dataset, typed: Typed, key: str, label: str, hint: str) -> Entry:
    def parse(text: str) -> tuple[str, ...]:
        return tuple(data.column(name.strip(), "this") for name in text.split(",") if name.strip())

    before = ", ".join(typed.get(key) or ())
    return Entry(key, label, parse, before, "none", hint=f"{hint} With commas between.")
