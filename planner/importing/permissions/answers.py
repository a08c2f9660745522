"""Each person's answer on each channel, with its date where the file proves one."""

import re
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from planner.common.arrays import Flags, Ints
from planner.common.channel import EVERY_CHANNEL, Answer, Channel
from planner.common.matching import HOUSEHOLD_FIELDS, household_key
from planner.importing.column import Column
from planner.importing.parsed import DateOrder
from planner.importing.people import Roster
from planner.importing.permissions.consent import agrees, declines, is_no, opt_outs, withdraws
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.values.date_spelling import is_date
from planner.importing.values.dates import answer_days

Events = dict[tuple[str, Answer], tuple[Ints, Ints]]
"""For a channel and an answer, the people who gave it and the days on which they did."""

_NEED_CONSENT = [channel.value for channel in Channel if channel.needs_consent]
_WHEN = ("timestamp", "date", "time", "at", "on")
# An upload stamps old consent with the day of the upload.
_NOT_THEIR_OWN_ACT = re.compile(r"import|upload|manual|api|integration|sync|shopify", re.IGNORECASE)


def events_frame(events: Events) -> pd.DataFrame:
    counts = [len(people) for people, _ in events.values()]
    return pd.DataFrame(
        {
            "person": np.concatenate([people for people, _ in events.values()]),
            "channel": pd.array(np.repeat([channel for channel, _ in events], counts), dtype=str),
            "answer": pd.array(np.repeat([answer for _, answer in events], counts), dtype=str),
            "day": np.concatenate([days for _, days in events.values()]),
        }
    ).assign(order_day=0)


def consents_frame(
    mapped: Mapped,
    roster: Roster,
    opted_out: Mapping[str, Flags],
    accepted: Flags,
    dates: DateOrder | None,
) -> pd.DataFrame:
    """An opt-out on any row stands. Consent needs a yes on the latest row that gives an answer."""
    nobody, undated = np.zeros(roster.count, bool), np.zeros(roster.count, np.int64)
    events: Events = {}

    def note(channel: str, answer: Answer, people: Flags, days: Ints = undated) -> None:
        events[channel, answer] = np.flatnonzero(people), days[people]

    out = {channel: roster.latest(rows) >= 0 for channel, rows in opted_out.items()}
    for channel, days in _opt_out_days(mapped, roster, opted_out, dates).items():
        note(channel, Answer.OUT, out[channel], days)
    for channel in _NEED_CONSENT:
        agreed, declined, days = _latest_answers(mapped, roster, channel, accepted, dates)
        free = ~(out.get(channel, nobody) | out.get(EVERY_CHANNEL, nobody))
        note(channel, Answer.IN, agreed & ~declined & free, days)
        note(channel, Answer.NONE, declined & free)
    note(EVERY_CHANNEL, Answer.NONE, roster.latest(_needing_consent(mapped, opted_out)) >= 0)
    return events_frame(events)


def _beside(mapped: Mapped, column: str, endings: tuple[str, ...]) -> Column | None:
    """The column that says more of another, such as “Consent Timestamp” of “Consent”."""
    wanted = {key(column) + ending for ending in endings}
    return next((c for name, c in mapped.table.columns.items() if key(name) in wanted), None)


def _opt_out_days(
    mapped: Mapped, roster: Roster, opted_out: Mapping[str, Flags], dates: DateOrder | None
) -> dict[str, Ints]:
    """A person's last opt-out has a day only if every one of theirs has."""
    table = mapped.table
    by_row = {channel: np.zeros(len(table), np.int64) for channel in opted_out}
    dated = []
    for permission in mapped.permissions:
        column = table.columns[permission.column]
        when = column if permission.opts_out else _beside(mapped, column.name, _WHEN)
        if when and when.share(is_date) == 1 and permission.channel in by_row:
            days = answer_days(table, when, dates)
            days = days * (column.filled if permission.opts_out else column.where(withdraws))
            by_row[permission.channel] = np.maximum(by_row[permission.channel], days)
            dated.append(permission)
    rest = tuple(permission for permission in mapped.permissions if permission not in dated)
    undated = opt_outs(replace(mapped, permissions=rest)) if dated else opted_out
    by_person = {}
    for channel, days in by_row.items():
        rows = opted_out[channel] & (roster.person >= 0)
        latest = np.zeros(roster.count, np.int64)
        np.maximum.at(latest, roster.person[rows], days[rows])
        unknown = rows & ((days == 0) | undated.get(channel, False))
        by_person[channel] = np.where(roster.latest(unknown) >= 0, 0, latest)
    return by_person


def _latest_answers(
    mapped: Mapped, roster: Roster, channel: str, accepted: Flags, dates: DateOrder | None
) -> tuple[Flags, Flags, Ints]:
    """Who last said yes, who no, and the day of the yes, in any of a channel's consent columns."""
    agreed = np.full(roster.count, mapped.layout.says == (channel, Answer.IN))
    declined = np.full(roster.count, mapped.layout.says == (channel, Answer.NONE))
    days = np.zeros(roster.count, np.int64)
    for permission in mapped.permissions:
        if permission.channel == channel and not permission.opts_out:
            column = mapped.table.columns[permission.column]
            row = roster.latest(column.filled & accepted)
            yes = (row >= 0) & column.where(agrees)[row]
            agreed |= yes
            declined |= (row >= 0) & column.where(declines)[row]
            days = np.maximum(days, _opt_in_days(mapped, column, dates)[row] * yes)
    return agreed, declined, days


def _opt_in_days(mapped: Mapped, column: Column, dates: DateOrder | None) -> Ints:
    when = _beside(mapped, column.name, _WHEN)
    if when is None:
        return np.zeros(len(column), np.int64)
    days = answer_days(mapped.table, when, dates)
    for name, how in mapped.table.columns.items():
        if key(name).endswith(("method", "consentsource", "optinsource")):
            days[how.where(_NOT_THEIR_OWN_ACT.search)] = 0
    return days


def _needing_consent(mapped: Mapped, opted_out: Mapping[str, Flags]) -> Flags:
    """The rows of people who may not even be posted to until they agree."""
    rows = np.full(len(mapped.table), mapped.layout.says == (EVERY_CHANNEL, Answer.NONE))
    by_key = {key(name): column for name, column in mapped.table.columns.items()}
    if not {"maymail", "optedout"} <= by_key.keys():
        return rows
    # In our own export, nothing else explains a no to post beside a good address.
    parts = (mapped[field] for field in HOUSEHOLD_FIELDS)
    barred = by_key["maymail"].where(is_no) & Column.combined(household_key, *parts).filled
    for channel in (Channel.MAIL.value, EVERY_CHANNEL):
        barred &= np.logical_not(opted_out.get(channel, False))
    return barred
