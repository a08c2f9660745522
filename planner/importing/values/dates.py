"""A column of dates, whose day and month order is decided once for the whole column."""

from datetime import date

import numpy as np
import pandas as pd

from planner.common import clock
from planner.common.arrays import Flags, Ints
from planner.common.errors import FileError
from planner.common.units import day_number
from planner.importing.formats.column import Column, prevails
from planner.importing.formats.table import Table, quoted
from planner.importing.parsed import DATES, AmbiguousError, DateOrder, give
from planner.importing.values.date_spelling import NO_DAY, readings, without_time

_YEAR = 366
# Systems write 1899-12-30, 1970-01-01 and 9999-12-31 for "no date".
_EARLIEST = day_number(date(1971, 1, 1))
_LATEST = day_number(date(2099, 1, 1))


def read_dates(
    table: Table, column: Column, told: DateOrder | None, usual: DateOrder | None = None
) -> Ints:
    """Day numbers, or `NO_DAY`. `usual` is for a column that cannot tell."""
    written = column.map(without_time)
    distinct = np.array([readings(text) for text in written.values], np.int64).reshape(-1, 4)
    day_first, month_first, year_first, dotted = (way[written.codes] for way in distinct.T)
    order = told or _order(table, column, day_first, month_first, dotted.astype(bool), usual)
    days: Ints = month_first if order is DateOrder.MDY else day_first
    if not told and order is not usual and _year_may_be_first(days, year_first):
        raise FileError(
            f"In {table.name}, the column {quoted(column.name)} may have the year first, as in "
            f"{table.example(column, days != year_first)}. Write years with four digits, or "
            f"{give(DATES, 'dmy or ' + DATES.set_to('mdy'))} if the year is last."
        )
    return days


def answer_days(table: Table, column: Column, told: DateOrder | None) -> Ints:
    """The days of answers, or 0. An opt-out counts without its date, so a doubt stops nothing."""
    try:
        days = read_dates(table, column, told)
    except FileError:
        return np.zeros(len(table), np.int64)
    return np.where(
        (days >= _EARLIEST) & (days <= day_number(clock.latest()) + 1) & ~table.overlong, days, 0
    )


def _order(
    table: Table,
    column: Column,
    day_first: Ints,
    month_first: Ints,
    dotted: Flags,
    usual: DateOrder | None,
) -> DateOrder:
    sound = ~table.overlong
    by_day, by_month = (day_first != NO_DAY) & sound, (month_first != NO_DAY) & sound
    only_day, only_month = by_day & ~by_month, by_month & ~by_day
    either = by_day & by_month & (day_first != month_first)
    undecided = either & ~dotted
    if prevails(only_day | (either & dotted), only_month, undecided):
        if not undecided.any() or (only_day & ~dotted).any():
            return DateOrder.DMY
    elif prevails(only_month, only_day | (either & dotted), either):
        return DateOrder.MDY
    if only_day.any() and only_month.any():
        doubt = (
            f"has both {table.example(column, only_day)} and {table.example(column, only_month)}"
        )
    elif usual:
        return usual
    elif either.any():
        example = table.example(column, undecided if undecided.any() else either)
        doubt = f"does not show whether the day or the month comes first, as in {example}"
    else:
        return DateOrder.DMY
    raise AmbiguousError(f"In {table.name}, the column {quoted(column.name)} {doubt}.", DATES)


def swapped_by_a_spreadsheet(table: Table, column: Column, days: Ints) -> str:
    """Set for another country, it turns the dates that it can into others, and leaves the rest."""
    read = days != NO_DAY
    if not read.any():
        return ""
    dates = pd.DatetimeIndex(np.unique(days[read]).astype("datetime64[D]"))
    # 11/09/20 taken for 2011-09-20: the year has become the day, which is then always the same.
    for day in np.unique(dates.day[dates.day + 2000 <= clock.latest().year]).tolist():
        near = np.abs(dates.year - 2000 - day) <= 2
        odd = dates[~near]
        turned = odd[np.abs(odd.day - day) <= 1]
        years = turned.year.unique()
        scattered = years.max() <= 2012 or np.ptp(years) >= 12 if len(years) > 2 else False
        if scattered and len(turned) >= 0.9 * len(odd) and (day > 12 or near.any()):
            return table.example(column, days == day_number(turned[0].date()))
    # 03/04/2026 taken for 4 March, while 13/04/2026 was left as text.
    year_first = column.where(lambda cell: cell[:4].isdigit() and cell[4:5] == "-") & read
    as_text = column.where(lambda cell: "/" in cell[:3]) & read
    taken, left = (
        pd.DatetimeIndex(np.unique(days[rows]).astype("datetime64[D]"))
        for rows in (year_first, as_text)
    )
    if min(len(taken), len(left)) >= 3 and taken.day.max() <= 12 < left.day.min():
        return table.example(column, year_first)
    return ""


def _year_may_be_first(days: Ints, year_first: Ints) -> bool:
    """Read with the year last, dates such as 25-11-01 scatter one month over thirty years."""
    read = days != NO_DAY
    if not read.any() or (year_first[read] == NO_DAY).any():
        return False
    return bool(np.ptp(days[read]) > 2 * np.ptp(year_first[read]) + _YEAR)


def far_off(days: Ints, today: int) -> Flags:
    """Dates that stand so far from the rest, before them or after today, that they are slips."""
    known = days != NO_DAY
    possible = (days >= _EARLIEST) & (days <= _LATEST)
    distinct, counts = np.unique(days[possible], return_counts=True)
    if len(distinct) < 2:
        return np.asarray(known & ~possible)
    gaps = np.diff(distinct)
    few = max(3, len(distinct) // 100)
    rows_before = np.cumsum(counts)[:-1]
    rows_after = counts.sum() - rows_before
    days_before = np.arange(1, len(distinct))
    lone_before = (days_before <= few) & (rows_before < rows_after)
    lone_after = (len(distinct) - days_before <= few) & (rows_after <= rows_before)
    widest_before = np.maximum.accumulate(np.concatenate([[0], gaps[:-1]]))
    breaks_run = gaps > np.clip(3 * widest_before, 90, _YEAR)
    late = (distinct[1:] > today + 1) & ((lone_after & breaks_run) | (gaps > 5 * _YEAR))
    end = distinct[1:][late].min(initial=_LATEST + 1)
    early = lone_before & (gaps > 9 * _YEAR) & (distinct[1:] < end)
    start = distinct[1:][early].max(initial=_EARLIEST)
    return np.asarray(known & ((days < start) | (days >= end)))
