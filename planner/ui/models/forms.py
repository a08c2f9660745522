"""What training and comparing ask about a table. `typed` is an earlier try, to start from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from planner.common import entry
from planner.common.options import Option, options_of
from planner.domain import roles
from planner.domain.dataset import COLUMN, COLUMNS, ColumnType, Dataset
from planner.learning.request import Request
from planner.measuring.compare.request import CONTROL, CompareRequest
from planner.ui.kit.declared import field_for
from planner.ui.kit.fields import Choice, Entry, Field

Typed = Mapping[str, Any]


def training_fields(data: Dataset, typed: Typed) -> list[Field]:
    name = Entry("name", "Name", entry.name, typed["name"], hint="What to call the model.")
    return [name, *_fields(Request, data, typed)]


def comparison_fields(data: Dataset, typed: Typed) -> list[Field]:
    entry.require(bool(roles.arms(data)), f"No column of {data.name} sorts its rows into groups.")
    return _fields(CompareRequest, data, typed)


def _fields(record: type, data: Dataset, typed: Typed) -> list[Field]:
    """The control is asked for afterwards, from among the arm's values."""
    usable = [name for name in data.types if name not in data.personal]
    entry.require(bool(usable), f"{data.name} has nothing but ids, names and contact details.")
    offered = {
        "outcome": usable,
        "by": usable,
        "arm": roles.arms(data),
        "text": [name for name in usable if data.types[name] is ColumnType.TEXT],
    }
    typed = {"outcome": usable[-1], "arm": roles.likely_arm(data), **typed}
    outcome, *others = (
        _field(option, data, typed.get(key), offered.get(key))
        for key, option in options_of(record).items()
        if key != CONTROL.key
    )
    hint = "The column of what happened. Enter opens the list, and Ctrl+S goes ahead."
    return [replace(outcome, hint=hint), *others]


def _field(option: Option, data: Dataset, value: Any, names: Sequence[str] | None) -> Field:
    def several(text: str) -> tuple[str, ...]:
        return tuple(data.column(name.strip(), option) for name in text.split(",") if name.strip())

    if option.kind is COLUMNS:
        hint = f"{option.hint} With commas between."
        return Entry(option.key, option.label, several, ", ".join(value or ()), "none", hint=hint)
    choices = list(option.choices)
    if option.kind is COLUMN:
        # Where leaving it out lets the table decide, the user needs a way to say no.
        choices = [("no", "")] * bool(option.blank)
        choices += [(name, name) for name in (data.types if names is None else names)]
    elif not choices:
        return field_for(option, value)
    unset: list[tuple[str, Any]] = [] if option.required else [(option.blank or "none", None)]
    return Choice(option.key, option.label, unset + choices, value, hint=option.hint)
