"""What reading a file gives: clean rows, and an account of the rest."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from planner.common.errors import FileError
from planner.domain.channel import Channel

if TYPE_CHECKING:
    import pandas as pd

NOBODY = -1
"""The `person` of a sale with no known customer."""


class FileKind(StrEnum):
    ORDERS = "orders"
    CUSTOMERS = "customers"
    OPT_OUTS = "opt-outs"
    FEEDBACK = "feedback"


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@dataclass(frozen=True)
class Remembered:
    """How the user once mapped a file with these columns."""

    columns: tuple[str, ...]
    kind: FileKind
    mapping: Mapping[str, str]


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. Whatever is left unsaid is recognised."""

    kind: FileKind | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    """Field to column. An empty column switches a recognised field off."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    source: str | None = None
    channel: Channel | None = None
    """The one channel that a list of opt-outs blocks."""
    as_read: bool = False
    """The user has seen what a `DoubtError` doubts, and takes the file all the same."""
    remembered: tuple[Remembered, ...] = ()
    """The first with the file's columns applies, beneath `kind` and `mapping`."""
    placeholders: frozenset[str] = frozenset()
    """Details that earlier files have shown to identify nobody."""
    no_sale: tuple[str, ...] = ()
    """Statuses whose orders do not count, besides those that are known."""


AS_RECOGNISED = ReadOptions()


class AmbiguousError(FileError):
    """A column can be read in two ways, and only the user knows which is right."""

    title = "Which is meant?"

    def __init__(self, question: str, option: str, choices: Mapping[str, str]) -> None:
        """`option` names a `ReadOptions` field; `choices` says what each of its values means."""
        ways = " or ".join(f"--{option} {value} ({meaning})" for value, meaning in choices.items())
        super().__init__(f"{question} Say which with {ways}.")
        self.question = question
        self.option = option
        self.choices = choices


class DoubtError(FileError):
    """What a file came to is so unlikely that a column has probably been misread."""

    title = "Is this right?"

    def __init__(self, doubt: str) -> None:
        super().__init__(f"{doubt} If it is right as it stands, give --as-read.")
        self.doubt = doubt


@dataclass(frozen=True)
class RejectedRow:
    line: int
    reason: str
    cells: tuple[str, ...]


@dataclass(frozen=True)
class ReconciliationStep:
    """One line of a reconciliation, in minor units. What is left out is negative."""

    label: str
    orders: int | None
    amount: int


@dataclass(frozen=True)
class FilePreview:
    name: str
    system: str
    kind: FileKind
    encoding: str
    """Empty for a workbook."""
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    mapping: Mapping[str, str]
    problem: str
    """Why the file cannot be imported as it is mapped, or ""."""


@dataclass(frozen=True)
class ParsedFile:
    """Frames have a RangeIndex and no nulls; text is "" where unknown.

    Days are `units.day_number`s and money is in minor units, both int64. A `person` column holds
    a row number of `people`, or `NOBODY`; an `order` column, one of `orders`.
    """

    name: str
    kind: FileKind
    source: str
    """Whose ids these are. Plain files share one source."""
    columns: tuple[str, ...]
    mapping: Mapping[str, str]
    currency: str
    """An ISO code, a sign such as "$" where the file says no more, or ""."""
    people: pd.DataFrame
    """`ref` (the shop's id, or "" for someone known by e-mail alone), `person.DETAIL_FIELDS`
    (`email` trimmed and in lower case), `former_ref` (see `Identities.former`) and `attributes` (a
    JSON object of the other columns, or ""). One row per `ref`, or per `email` where there is
    none, with the latest details. In a list of opt-outs, a row is one reading of the `entry` on a
    `line`, and may have only a phone or an address."""
    consents: pd.DataFrame
    """`person`, `channel` (a `Channel` value, or `EVERY_CHANNEL`), `answer` (an `Answer` value),
    `day` (the answer's own date, or 0) and `order_day` (of the order that a yes or no came with, or
    0). A person who said both yes and no has the latest of each, and any earlier yes as `FORMER`.
    A blank or unclear answer has no row. `NONE` on `EVERY_CHANNEL` means that no channel may be
    used without consent."""
    orders: pd.DataFrame
    """`ref` (the shop's order id, unique, or ""), `person`, `day`, `amount` (after its discount,
    not negative), `total` (what was paid, with tax and shipping), `discount`, `code`, `refunded`
    (refunds with no date) and `cancelled` (bool)."""
    lines: pd.DataFrame
    """`order`, `product`, `name`, `category`, `brand`, `quantity` (float) and `amount`. Empty
    where the file names no product, category or brand."""
    refunds: pd.DataFrame
    """`order_ref` (or ""), `person`, `day` and `amount` (positive): refunds with their own date."""
    rows_read: int
    rejected: tuple[RejectedRow, ...]
    notices: tuple[str, ...]
    system: str = ""
    """What was recognised, in words for the user."""
    payments: bool = False
    """Whether it is a payment processor's file, whose sales may be in a store's export too."""
    reconciliation: tuple[ReconciliationStep, ...] = ()
    """From "In the file" to "Net sales", which the steps before it add up to."""
    placeholders: frozenset[str] = frozenset()
    """E-mail addresses that stand for many people, which an earlier import may have missed."""
    feedback: pd.DataFrame | None = None
    """`ref`, `email`, `day` (or 0), `text`, `rating` (1 to 5, or NaN) and `product`. A file that
    has it has nothing else."""
