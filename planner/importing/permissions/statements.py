"""What each row says of consent, once its columns have been weighed against each other."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.domain.channel import Answer
from planner.importing.parsed import DateOrder
from planner.importing.permissions.answer_dates import days_beside, days_of_marks
from planner.importing.permissions.consent import NEED_CONSENT, is_in_order
from planner.importing.permissions.headers import is_status
from planner.importing.permissions.readings import (
    BLOCKS,
    ConsentRole,
    Reading,
    any_of,
    read_answers,
)
from planner.importing.recognition.mapping import Mapped

Dated = tuple[Flags, Ints]
"""The rows that give an answer, and for every row the answer's day, or 0."""


@dataclass(frozen=True, eq=False)
class Statements:
    readings: list[Reading]
    by_answer: Mapping[tuple[str, Answer], list[Dated]]
    """For a channel and an answer, what each column that gives it contributes."""
    count: int

    def rows(self, channel: str, *answers: Answer) -> Flags:
        given = [rows for a in answers for rows, _ in self.by_answer.get((channel, a), ())]
        return any_of(given, self.count)

    @property
    def blocking(self) -> Flags:
        given = [self.rows(channel, *BLOCKS) for channel in {c for c, _ in self.by_answer}]
        return any_of(given, self.count)


def read_statements(mapped: Mapped, dates: DateOrder | None) -> Statements:
    table, readings = mapped.table, read_answers(mapped)
    settled = {channel: _settled(readings, channel, len(table)) for channel in NEED_CONSENT}
    by_answer: dict[tuple[str, Answer], list[Dated]] = {}
    for reading in readings:
        if not reading.rows:
            continue
        marks = reading.role in (ConsentRole.OPT_OUT, ConsentRole.FAILURE)
        days = (days_of_marks if marks else days_beside)(table, reading.column, dates)
        if reading.role is ConsentRole.REMARK:
            # “Status date” may be the day of joining, and a block dated too early can be lifted.
            days = np.zeros_like(days)
        for (channel, answer), rows in reading.rows.items():
            if channel in settled and answer not in BLOCKS and not reading.own:
                rows = rows & ~settled[channel]
            by_answer.setdefault((channel, answer), []).append((rows, days))
    weighed = Statements(readings, by_answer, len(table))
    for channel in NEED_CONSENT:
        against = weighed.rows(channel, Answer.NONE, Answer.NEVER)
        against |= _doubted(readings, channel, len(table)) & ~settled[channel]
        agreed = by_answer.get((channel, Answer.IN), [])
        agreed[:] = [(rows & ~against, days) for rows, days in agreed]
    return weighed


def _settled(readings: list[Reading], channel: str, count: int) -> Flags:
    """The rows on which the system's own record answers, so that a stray yes or no does not."""
    rows = np.zeros(count, bool)
    for reading in readings:
        for (about, _), given in reading.rows.items() if reading.own else ():
            if about == channel:
                rows |= given
    return rows


def _doubted(readings: list[Reading], channel: str, count: int) -> Flags:
    """An e-mail status that we do not know may be another word for a bounce."""
    rows = np.zeros(count, bool)
    for reading in readings:
        about = reading.role is ConsentRole.CONSENT and reading.channel == channel
        if about and reading.unclear is not None and is_status(reading.column.name):
            rows |= reading.unclear & ~reading.column.where(is_in_order)
    return rows
