"""What the user asks a model to learn."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from planner.common.options import Option, options_of
from planner.domain.dataset import CELL, COLUMN, COLUMNS
from planner.measuring.compare.request import ARM, CONTROL, RANDOM

SENTIMENT = "sentiment"
"""The bundled text model's name, which no model of the user's may take."""


class Task(StrEnum):
    YES_NO = "yes-no"
    AMOUNT = "amount"
    CLASS = "class"


_TASKS = (("yes or no", Task.YES_NO), ("an amount", Task.AMOUNT), ("a class", Task.CLASS))
_BY_VALUES, _BY_TABLE = "as its values show", "as the table shows"


@dataclass(frozen=True)
class Request:
    outcome: Annotated[
        str, Option("Outcome", COLUMN, "What to learn: a yes or no, an amount or a class.")
    ]
    task: Annotated[
        Task | None,
        Option("Kind", hint="What the outcome is.", flag="as", blank=_BY_VALUES, choices=_TASKS),
    ] = None
    arm: Annotated[str | None, ARM] = None
    control: Annotated[str | None, CONTROL] = None
    random: Annotated[bool, RANDOM] = False
    text: Annotated[
        str | None, Option("Text", COLUMN, "Learn from this column of free text alone.")
    ] = None
    ignore: Annotated[
        tuple[str, ...], Option("Leave out", COLUMNS, "Do not use it: it is known only afterwards.")
    ] = ()
    keep: Annotated[
        tuple[str, ...], Option("Keep", COLUMNS, "Use it though it looks like an id or a result.")
    ] = ()
    yes: Annotated[
        str | None,
        Option("Counts as yes", CELL, "The outcome's value that means yes.", blank=_BY_VALUES),
    ] = None
    by_time: Annotated[
        str | None,
        Option("Test by time", COLUMN, "Test on the latest rows by this column.", blank=_BY_TABLE),
    ] = None
    by_group: Annotated[
        str | None,
        Option("Test by group", COLUMN, "Test on unseen values of this column.", blank=_BY_TABLE),
    ] = None
    """With `by_time`: None looks for such a column, and "" wants none."""


OUTCOME, TASK, TEXT, IGNORE, KEEP, YES = (
    options_of(Request)[key] for key in ("outcome", "task", "text", "ignore", "keep", "yes")
)
TEXT_TO_SCORE = replace(TEXT, hint="The column to read.", blank="the obvious column")
