"""What the user asks a model to learn."""

from dataclasses import dataclass
from enum import StrEnum

SENTIMENT = "sentiment"
"""The bundled text model's name, which no model of the user's may take."""


class Task(StrEnum):
    YES_NO = "yes-no"
    AMOUNT = "amount"
    CLASS = "class"


@dataclass(frozen=True)
class Request:
    """Column names are as the table spells them."""

    outcome: str
    task: Task | None = None
    """None decides from the outcome's values."""
    yes: str | None = None
    """The value that counts as yes, where the outcome's two values do not say."""
    arm: str | None = None
    control: str | None = None
    text: str | None = None
    """A column of free text to learn from."""
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    """Columns to use although they look like ids, or known only afterwards."""
    by_time: str | None = None
    by_group: str | None = None
    """With `by_time`, the column to validate by. None looks for one; "" wants none."""
