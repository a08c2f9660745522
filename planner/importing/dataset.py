"""Any table, read as an import is, with the type of each column decided once for the column."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.common.errors import FileError
from planner.common.figures import counted
from planner.common.progress import Progress, silent
from planner.domain.dataset import ColumnType, Dataset, column_key
from planner.importing.formats.column import Column
from planner.importing.formats.table import Table, quoted, read_table
from planner.importing.grouped.footer import without_footer
from planner.importing.parsed import AmbiguousError, DecimalMark, ReadOptions
from planner.importing.people.identity import email_address
from planner.importing.recognition import plain
from planner.importing.recognition.layout import spellings
from planner.importing.recognition.mapping import is_column_name
from planner.importing.values.date_spelling import NO_DAY, readings, without_time
from planner.importing.values.dates import read_dates
from planner.importing.values.numbers import is_number, read_numbers

_BLANKS = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?", "unknown"})
_STRAY_SHARE = 0.02
_FEW_VALUES = 8
_PLACES = ("city", "state", "country")


def read_dataset(
    path: Path,
    options: ReadOptions,
    expected: Mapping[str, ColumnType | None],
    progress: Progress = silent,
    every_row: bool = False,
) -> Dataset:
    """`expected` are columns that help to find the header, with the types that they must have."""
    known = set(map(column_key, expected))
    table = read_table(
        path,
        options.encoding,
        progress,
        lambda cell: column_key(cell) in known or is_column_name(cell),
    )
    # A model keeps its notices, so this one names no option.
    table = table.noting_encoding(options.encoding, "save the file as UTF-8")
    if not len(table):
        raise FileError(f"{table.name} has no rows under its header.")
    table = table if every_row else without_footer(table)
    if table.surplus:
        raise FileError(
            f"In {table.name}, line {min(table.surplus)} has more cells than the header. Put "
            "quotes round any text that holds the separator."
        )
    return _typed(table, options, expected)


def dataset_of(
    name: str, cells: pd.DataFrame, expected: Mapping[str, ColumnType | None]
) -> Dataset:
    """From cells of text that are already in hand."""
    columns = {str(title): Column.of(str(title), cells[title].to_numpy()) for title in cells}
    table = Table(name, columns, np.arange(len(cells)) + 1, {}, frozenset(), {}, "", ())
    return _typed(table, ReadOptions(), expected)


def _typed(
    table: Table, options: ReadOptions, expected: Mapping[str, ColumnType | None]
) -> Dataset:
    told = {column_key(name): kind for name, kind in expected.items() if kind}
    personal = {name: f for name, column in table.columns.items() if (f := _personal_field(column))}
    types = {
        name: told.get(column_key(name)) or (ColumnType.TEXT if name in personal else _type(column))
        for name, column in table.columns.items()
    }
    numeric = [table.columns[name] for name in types if types[name] is ColumnType.NUMBER]
    numbers = _numbers(table, numeric, options.decimal)
    values: dict[str, pd.Series[Any]] = {}
    notices = list(table.notices)
    for name, column in table.columns.items():
        if types[name] is ColumnType.TEXT:
            values[name] = pd.Series(column.at(slice(None)), dtype=str)
            continue
        if types[name] is ColumnType.DATE:
            days = read_dates(table, column, options.dates)
            dates = pd.Series(np.where(days == NO_DAY, 0, days).astype("datetime64[D]"))
            values[name] = dates.astype("datetime64[s]").mask(days == NO_DAY)
        else:
            values[name] = pd.Series(numbers[name])
        stray = values[name].isna().to_numpy() & ~column.where(_is_blank)
        if stray.any():
            notices.append(
                f"In {quoted(name)}, {counted(int(stray.sum()), 'cell')} with no {types[name]} "
                f"counted as blank, such as {table.example(column, stray)}."
            )
    written = table.frame().reset_index(drop=True)
    return Dataset(table.name, written, pd.DataFrame(values), types, personal, tuple(notices))


def _is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def _type(column: Column) -> ColumnType:
    """Judged on the distinct values at the top, weighted by how often they occur."""
    counts = np.bincount(column.codes, minlength=len(column.values))[:2000]
    seen = {v: n for v, n in zip(column.values[:2000], counts, strict=True) if not _is_blank(v)}

    def mostly(passing: list[str]) -> bool:
        return bool(seen) and sum(map(seen.__getitem__, passing)) >= (1 - _STRAY_SHARE) * sum(
            seen.values()
        )

    if mostly([cell for cell in seen if is_number(cell.removesuffix("%"))]):
        return ColumnType.NUMBER
    if mostly(
        [cell for cell in seen if any(d != NO_DAY for d in readings(without_time(cell))[:2])]
    ):
        return ColumnType.DATE
    return ColumnType.TEXT


def _numbers(table: Table, columns: list[Column], told: DecimalMark | None) -> dict[str, Floats]:
    """A column that does not show its decimal mark takes that of the others."""
    bare = {column.name: column.map(lambda cell: cell.removesuffix("%")) for column in columns}
    read = {}
    for name, column in bare.items():
        with suppress(AmbiguousError):
            read[name] = read_numbers(table, column, told)
    marks = {numbers.mark for numbers in read.values()} - {None}
    hint = marks.pop() if len(marks) == 1 else None
    return {
        column.name: (
            read.get(column.name) or read_numbers(table, bare[column.name], told, hint)
        ).values
        / np.where(column.where(lambda cell: cell.endswith("%")), 100, 1)
        for column in columns
    }


def _is_address(cell: str) -> bool:
    """Perhaps with a name. A message that is signed with an address is not one."""
    return cell.count(" ") < 5 and bool(email_address(cell))


def _personal_field(column: Column) -> str:
    if "@" in "".join(column.values[:20]) and column.share(_is_address) > 0.5:
        return "email"
    if len(column.values) <= min(_FEW_VALUES, len(column) // 4):
        return ""  # A “phone” of yes and no, or a “zip code” of urban and rural, names nobody.
    field = customer_field(column.name)
    return "" if field in _PLACES else field


def customer_field(column: str) -> str:
    """The field that a column of this name fills in a customer list, or ""."""
    keys = set(spellings(column)[:2])
    fields = (f for f, names in plain.CUSTOMERS.columns.items() if not keys.isdisjoint(names))
    return next(fields, "")
