"""Telling the user what was taken for an objection, and what was not understood."""

from collections.abc import Iterator

import numpy as np

from planner.common.arrays import Flags
from planner.common.figures import count, counted
from planner.domain.channel import EVERY_CHANNEL, Answer, Channel
from planner.importing.formats.table import Table, quoted
from planner.importing.people.details import Roster
from planner.importing.permissions.readings import BLOCKS, ConsentRole, Reading
from planner.importing.permissions.statements import Statements

_VALUES_NAMED = 4


def consent_notices(table: Table, statements: Statements, roster: Roster) -> list[str]:
    known = roster.person >= 0
    notices = [
        notice
        for reading in statements.readings
        for notice in (
            *_objections(table, reading, roster),
            *_not_understood(reading, statements, known),
        )
    ]
    return list(dict.fromkeys(notices))


def _objections(table: Table, reading: Reading, roster: Roster) -> Iterator[str]:
    if reading.role in (ConsentRole.FILE, ConsentRole.OPT_OUT):
        return
    expected = (reading.channel, Answer.OUT) if reading.role is ConsentRole.CONSENT else None
    blocks = {
        said: rows & (roster.person >= 0)
        for said, rows in reading.rows.items()
        if said[1] in BLOCKS and said != expected
    }
    if not any(rows.any() for rows in blocks.values()):
        return
    rows = np.logical_or.reduce(list(blocks.values()))
    people = counted(int((roster.latest(rows) >= 0).sum()), "person", "people")
    channels = {channel for (channel, _), given in blocks.items() if given[rows.argmax()]}
    effect = "every channel"
    if EVERY_CHANNEL not in channels:
        effect = " and ".join(channel.label for channel in Channel if channel in channels)
    yield (
        f"{quoted(reading.column.name)} was read as an objection or a bounce for {people}: "
        f"{table.example(reading.column, rows)} blocks {effect}."
    )


def _not_understood(reading: Reading, statements: Statements, known: Flags) -> Iterator[str]:
    if reading.unclear is None:
        return
    rows = reading.unclear & known
    if reading.role is ConsentRole.CONSENT:
        rows &= ~statements.rows(reading.channel, *Answer) & ~statements.rows(
            EVERY_CHANNEL, Answer.OUT
        )
    elif not reading.rows:
        # With no word of consent in it, a status matters only beside a yes.
        rows &= statements.rows(reading.channel, Answer.IN)
    if not rows.any():
        return
    column = reading.column
    counts = np.bincount(column.codes[rows])
    commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    listed = ", ".join(
        f"{quoted(column.values[at])} ({counted(int(counts[at]), 'row')})"
        for at in commonest[:_VALUES_NAMED]
    )
    if len(commonest) > _VALUES_NAMED:
        listed += f" and {count(len(commonest) - _VALUES_NAMED)} more"
    effect = f"no consent to {Channel(reading.channel).label}"
    if reading.role is ConsentRole.REMARK:
        effect = "no consent and block nobody"
    yield f"Not understood in {quoted(column.name)}: {listed}. Such values give {effect}."
