"""What each column of a file says of consent, row by row."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial, reduce

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.domain.channel import EVERY_CHANNEL, Answer
from planner.importing.formats.column import Column
from planner.importing.permissions import consent
from planner.importing.permissions.answer_dates import is_date_of
from planner.importing.permissions.free_text import (
    remark_columns,
    subscribed_channels,
    undeliverable_channel,
)
from planner.importing.permissions.headers import (
    PermissionColumn,
    failure_channel,
    is_status,
    is_validity,
    named_channels,
    says_opt_out,
)
from planner.importing.permissions.remarks import (
    MAIL,
    PHONE,
    RemarkColumn,
    Said,
    Setting,
    objections,
)
from planner.importing.permissions.sieve import worth_reading
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped

BLOCKS = (Answer.OUT, Answer.BOUNCED)
AnswerRows = Mapping[tuple[str, Answer], Flags]

_REACHED_BY = {MAIL: "address", PHONE: "phone"}


class ConsentRole(Enum):
    FILE = auto()
    """Being in the file is the answer."""
    OPT_OUT = auto()
    CONSENT = auto()
    FAILURE = auto()
    REMARK = auto()


@dataclass(frozen=True, eq=False)
class Reading:
    column: Column
    role: ConsentRole
    rows: AnswerRows
    """For a channel and an answer, the rows that give it."""
    channel: str = ""
    """That of a consent column."""
    own: bool = False
    """Whether it is the system's own record of consent, or the one that the user chose."""
    unclear: Flags | None = None
    """The rows of a consent or status column that were not understood."""

    def blocking(self) -> Flags:
        rows = [rows for (_, answer), rows in self.rows.items() if answer in BLOCKS]
        return any_of(rows, len(self.column))


def any_of(given: Iterable[Flags], count: int) -> Flags:
    return reduce(np.logical_or, given, np.zeros(count, bool))


def read_answers(mapped: Mapped) -> list[Reading]:
    readings = [_of_permission(mapped, permission) for permission in mapped.permissions]
    if says := mapped.layout.says:
        rows = len(mapped.table)
        readings.append(
            Reading(Column.blank(rows), ConsentRole.FILE, {says: np.ones(rows, bool)}, own=True)
        )
    if mapped.layout.opt_outs_in_notes:
        readings += _of_other_columns(mapped)
    return [_without_dates_of_others(reading, readings) for reading in readings]


def _rows(column: Column, read: Callable[[str], Said], among: Ints | None = None) -> AnswerRows:
    values: dict[tuple[str, Answer], Flags] = defaultdict(
        lambda: np.zeros(len(column.values), bool)
    )
    for at in range(len(column.values)) if among is None else among.tolist():
        if cell := column.values[at]:
            for said in read(cell):
                values[said][at] = True
    return {said: values[said][column.codes] for said in sorted(values)}


def _unclear(column: Column, rows: AnswerRows) -> Flags:
    unanswered = column.where(consent.is_unanswered)
    return ~any_of([unanswered, *rows.values()], len(column))


def _of_permission(mapped: Mapped, permission: PermissionColumn) -> Reading:
    column, channel = _realigned(mapped, permission), permission.channel
    name, layout = key(column.name), mapped.layout
    if permission.opts_out:
        read = partial(consent.in_opt_out_column, channel=channel)
        if "suppress" in name:
            names_leavers = name in layout.suppressions
            read = partial(
                consent.in_suppression_column, channel=channel, names_leavers=names_leavers
            )
        return Reading(column, ConsentRole.OPT_OUT, _rows(column, read))
    may_list = not named_channels(column.name)
    rows = dict(
        _rows(column, partial(consent.in_consent_column, channel=channel, may_list=may_list))
    )
    if channel not in consent.NEED_CONSENT:
        return Reading(
            column, ConsentRole.CONSENT, _refusals(mapped, column, channel, rows), channel
        )
    own = name in layout.own_consent or permission.field in mapped.chosen
    if name in layout.own_consent and layout.no_means_never and (channel, Answer.NONE) in rows:
        never = rows.get((channel, Answer.NEVER), False)
        rows[channel, Answer.NEVER] = rows.pop((channel, Answer.NONE)) | never
    return Reading(column, ConsentRole.CONSENT, rows, channel, own, _unclear(column, rows))


def _refusals(mapped: Mapped, column: Column, channel: str, rows: AnswerRows) -> AnswerRows:
    """In our own export a no may just mean "no address", and `opted_out` says the rest."""
    out = channel, Answer.OUT
    if channel == EVERY_CHANNEL or out not in rows or not key(column.name).startswith("may"):
        return rows
    explained = any(key(name) == "optedout" for name in mapped.table.header)
    excused = column.where(consent.is_no) & (~mapped[_REACHED_BY[channel]].filled | explained)
    return {**rows, out: rows[out] & ~excused}


def _of_other_columns(mapped: Mapped) -> Iterator[Reading]:
    failures = set()
    for column in mapped.unused:
        if channel := failure_channel(column.name, undeliverable_channel(mapped)):
            failures.add(column.name)
            read = partial(
                consent.in_failure_column, channel=channel, of_validity=is_validity(column.name)
            )
            yield Reading(column, ConsentRole.FAILURE, _rows(column, read))
    for column, setting in remark_columns(mapped):
        if column.name not in failures:
            yield _of_remarks(mapped, column, setting)


def _of_remarks(mapped: Mapped, column: Column, setting: Setting) -> Reading:
    channels = [
        channel
        for channel in subscribed_channels(column, setting)
        if channel in consent.NEED_CONSENT and f"{channel}_consent" not in mapped.chosen
    ]

    def read(cell: str) -> Said:
        if channels and (answer := consent.subscription(cell)):
            return frozenset((channel, answer) for channel in channels)
        return objections(cell, setting)

    rows = _rows(column, read, worth_reading(column.values))
    if channels and is_status(column.name) and setting.text is RemarkColumn.STATUS:
        unclear = _unclear(column, rows) & ~column.where(consent.is_ordinary)
        return Reading(column, ConsentRole.REMARK, rows, channels[0], unclear=unclear)
    return Reading(column, ConsentRole.REMARK, rows)


def _without_dates_of_others(reading: Reading, readings: list[Reading]) -> Reading:
    """“Suppression date” adds nothing on the rows where “Suppression” has spoken."""
    for other in readings:
        if other.role is reading.role and is_date_of(reading.column.name, other.column.name):
            silent = ~other.blocking()
            return replace(reading, rows={s: rows & silent for s, rows in reading.rows.items()})
    return reading


def _realigned(mapped: Mapped, permission: PermissionColumn) -> Column:
    """In a row with too many cells, the answer is in its own cell or one to the right."""
    table = mapped.table
    column = table.columns[permission.column]
    if not table.surplus:
        return column

    def blocks(cell: str) -> bool:
        if consent.is_yes(cell) or consent.is_no(cell):
            return permission.opts_out and consent.is_yes(cell)
        said = consent.in_consent_column(cell, permission.channel, may_list=False)
        return says_opt_out(cell) or any(answer in BLOCKS for _, answer in said)

    start, cells = table.header.index(column.name), column.at(slice(None))
    for row in np.flatnonzero(table.overlong):
        shift = len(table.surplus[int(table.lines[row])])
        near = table.cells(int(row))[start : start + shift + 1]
        cells[row] = next(filter(blocks, near), near[-1])
    return Column.of(column.name, cells)
