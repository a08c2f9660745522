"""Changing a mapped table's cells and rows, before they are read as sales."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from planner.common.arrays import Flags, Floats, Ints
from planner.common.figures import Money, counted
from planner.importing.formats.column import Column, first_rows, groups, latest_rows
from planner.importing.formats.table import Table
from planner.importing.parsed import AmbiguousError, DateOrder, DecimalMark
from planner.importing.recognition.layout import Names, key
from planner.importing.values.currency import currency_of
from planner.importing.values.date_spelling import NO_DAY, readings, without_time
from planner.importing.values.numbers import Numbers, read_numbers

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_MOST_NAMED = 12


def column_named(table: Table, listed: Names) -> Column:
    """The first of these that the table has, or a blank column with no name."""
    by_key = {key(name): column for name, column in reversed(list(table.columns.items()))}
    return next((by_key[name] for name in listed if name in by_key), Column.blank(len(table)))


def with_field(mapped: Mapped, field: str, column: Column) -> Mapped:
    """The column takes the place of the table's own of that name."""
    table = replace(mapped.table, columns={**mapped.table.columns, column.name: column})
    return replace(mapped, table=table, fields={**mapped.fields, field: column.name})


def with_cells(mapped: Mapped, field: str, rows: Flags, cells: Column) -> Mapped:
    if field not in mapped or not rows.any():
        return mapped
    return with_field(mapped, field, mapped[field].replaced(rows, cells))


def respelled(mapped: Mapped, field: str, change: Callable[[str], str]) -> Mapped:
    """The field's column, and that of the shipping address which may stand in for it."""
    changed = {
        name: column.map(change)
        for name, column in mapped.table.columns.items()
        if name == mapped.fields.get(field) or key(name) in mapped.layout.delivery.get(field, ())
    }
    return replace(mapped, table=replace(mapped.table, columns={**mapped.table.columns, **changed}))


def copied(mapped: Mapped, fields: Iterable[str], rows: Flags, origin: Ints) -> Mapped:
    """These rows take the cells of the rows that `origin` gives for them."""
    for field in filter(mapped.__contains__, fields):
        taken = mapped[field].take(np.where(rows, origin, np.arange(len(rows))))
        mapped = with_field(mapped, field, taken)
    return mapped


def numbers(mapped: Mapped, column: Column) -> Numbers:
    """Where the column does not show its decimal mark, or shows both, the layout's holds."""
    try:
        return read_numbers(mapped.table, column, None, mapped.layout.decimal)
    except AmbiguousError:
        if not mapped.layout.decimal:
            raise
        return read_numbers(mapped.table, column, mapped.layout.decimal)


def figures(mapped: Mapped, field: str) -> Floats:
    """A blank is zero."""
    return np.nan_to_num(numbers(mapped, mapped[field]).values)


def with_figures(mapped: Mapped, field: str, rows: Flags, values: Floats) -> Mapped:
    if field not in mapped or not rows.any():
        return mapped
    cells = np.full(len(rows), "", object)
    cells[rows] = [f"{value:.2f}" for value in values[rows]]
    table = replace(mapped.table, numerals=mapped.table.numerals | set(cells[rows]))
    return with_cells(replace(mapped, table=table), field, rows, Column.of("", cells))


def same_id(ids: Column, among: Flags, sought: Column) -> Ints:
    """For each row, the first row `among` those given whose id is the one sought, or -1."""
    both = Column.stacked("", [ids, sought])
    group = groups(both.codes)
    first = first_rows(group, np.append(among & ids.filled, np.zeros(len(ids), bool)))
    return first[group[len(ids) :]]


def with_notice(mapped: Mapped, notice: str) -> Mapped:
    return replace(mapped, table=replace(mapped.table, notices=(*mapped.table.notices, notice)))


def kept(mapped: Mapped, rows: Flags) -> Mapped:
    """The rows that go may be the only ones to show whether the day or the month comes first."""
    if rows.all():
        return mapped
    rows = rows & rows[latest_rows(~mapped.continues)]
    days = [readings(text) for text in mapped["date"].map(without_time).values]
    by_day, by_month = (sum(day[way] != NO_DAY for day in days) for way in (0, 1))
    layout = mapped.layout
    if by_day != by_month:
        layout = replace(layout, dates=DateOrder.DMY if by_day > by_month else DateOrder.MDY)
    return replace(mapped, table=mapped.table.take(rows), layout=layout)


def sums(mapped: Mapped, reasons: Column, amounts: Numbers) -> str:
    """Each reason that is not blank, with how many rows have it and what they come to."""
    currency = mapped["currency"].map(lambda mark: currency_of(mark) or mark)
    currency = currency.replaced(~currency.filled, amounts.currencies)
    rows = np.flatnonzero(reasons.filled)
    group = groups(reasons.codes[rows], currency.codes[rows])
    totals = np.bincount(group, np.nan_to_num(amounts.values[rows]))
    listed = [
        f"{reasons.cell(row)} ({counted(int(size), 'row')}, "
        f"{Money(currency.cell(row)).exact(total)})"
        for row, size, total in zip(
            rows[first_rows(group)], np.bincount(group), totals, strict=True
        )
    ]
    return "; ".join(listed[:_MOST_NAMED]) + "…" * (len(listed) > _MOST_NAMED)


def with_decimal(mapped: Mapped, mark: DecimalMark | None) -> Mapped:
    return replace(mapped, layout=replace(mapped.layout, decimal=mark)) if mark else mapped
