"""A report with headings and subtotals to a table with a row for each sale."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.importing import systems
from planner.importing.fields import IDENTIFYING_FIELDS
from planner.importing.formats.column import Column, latest_rows
from planner.importing.formats.table import Table
from planner.importing.grouped.headings import names_field, with_headings
from planner.importing.grouped.marks import Mark
from planner.importing.grouped.outline import outline
from planner.importing.grouped.subtotals import checked, summed_column
from planner.importing.parsed import DecimalMark
from planner.importing.recognition.layout import words
from planner.importing.values.date_spelling import is_date, without_time
from planner.importing.values.numbers import is_number

_ROWS_TRIED = 60
_DAYS_TOTAL = re.compile(
    r"([\d./-]{6,10} |daily |day )?(sub-?)?(total|totale|totaal|summe|zwischensumme|ergebnis):?",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class _Report:
    """Its detail rows are those with a date."""

    table: Table
    dated: Flags
    summed: tuple[str, ...]
    own: tuple[str, ...]
    """The columns in which no detail row has anything."""

    def marks(self, rows: Ints) -> tuple[list[Mark], list[Mark]]:
        """The headings and the totals among these undated rows."""
        headings, totals = list[Mark](), list[Mark]()
        labels: set[str] = set()
        for row in rows.tolist():
            cells = dict(zip(self.table.header, self.table.cells(row), strict=False))
            mark = Mark.of(row, cells, self.summed)
            if self._is_total(mark, labels, headings, totals[-1].row + 1 if totals else 0):
                totals.append(mark)
            elif (headings or row == 0) and self._is_heading(mark):
                headings.append(mark)
                labels |= {words(mark.label), words(mark.label.partition(":")[2])}
        return headings, totals

    def _is_total(self, mark: Mark, labels: set[str], headings: Sequence[Mark], start: int) -> bool:
        if not mark.row or not mark.figures or len(mark.texts) > 2:
            return False
        if not mark.texts or mark.is_surely_total or not labels.isdisjoint(mark.total_of):
            return True
        if mark.total_of and (headings or self._outside_details(mark)):
            return True
        ends = {mark.row - 1, min(start, mark.row - 1)}
        above = {words(cell) for row in ends for cell in self.table.cells(row) if cell}
        if headings and not headings[-1].figures:
            above.add(words(headings[-1].label))
        named = all(names_field(name, IDENTIFYING_FIELDS) for name in mark.texts)
        repeats = words(mark.label) in above and (named or self._outside_details(mark))
        return repeats or not above.isdisjoint(mark.total_of)

    def _outside_details(self, mark: Mark) -> bool:
        first = self.table.header[0]
        spare = () if names_field(first, (*IDENTIFYING_FIELDS, "product")) else (first,)
        return next(iter(mark.texts)) in (*self.own, *spare)

    def _is_heading(self, mark: Mark) -> bool:
        if not mark.texts or not self._outside_details(mark):
            return False
        if mark.is_remark and not self.dated[mark.row :].any():
            return False
        inside = [text for name, text in mark.texts.items() if name not in self.own]
        if len(inside) == 2:
            return inside[0].endswith(":") or ("@" in inside[1] and not mark.figures)
        return len(inside) < 2


def ungrouped(table: Table, decimal: DecimalMark | None) -> Table:
    """Unchanged, unless nearly all rows with no date are headings or subtotals."""
    report = _report(table)
    if report is None:
        return table
    undated = np.flatnonzero(~report.dated & ~table.overlong)
    if sum(map(len, report.marks(undated[:_ROWS_TRIED]))) < 0.6 * len(undated[:_ROWS_TRIED]):
        return table
    headings, totals = report.marks(undated)
    if not headings and len(totals) < 2:
        return table
    details = np.ones(len(table), bool)
    details[[mark.row for mark in (*headings, *totals)]] = False
    found = outline(headings, totals, table.header)
    if totals:
        sums = summed_column(table, found.subtotals, details, decimal)
        if not headings and not any(total.total_of for total in totals):
            # Unlabelled, they may be further lines of an order. One line proves nothing.
            agreeing = [each for each in found.subtotals if sums.agrees(each)]
            several = any(
                each.mark.row - each.starts[0] > 1 + bool(each.starts[0]) for each in agreeing
            )
            if not several or len(agreeing) < len(totals):
                return table
        table = replace(table, notices=(*table.notices, checked(table, found.subtotals, sums)))
    if headings:
        return _headed(table, found.paths, details, report)
    return replace(table, columns=dict(_named_once(table, details))).take(details)


def _headed(
    table: Table, paths: dict[int, tuple[Mark, ...]], details: Flags, report: _Report
) -> Table:
    """Remarks at the foot stand in the headings' columns, and belong to no group."""
    for row in np.flatnonzero(details & ~report.dated).tolist():
        filled = [name for name, cell in zip(table.header, table.cells(row), strict=False) if cell]
        details[row] = not set(filled) <= set(report.own)
    return with_headings(table, paths, details, report.own)


def _report(table: Table) -> _Report | None:
    dates = [column for column in table.columns.values() if _mostly_dates(column)]
    labels = [column for column in table.columns.values() if _has_days_totals(column)]
    if not dates or (any(map(_all_dates, dates)) and not labels):
        return None
    if any(not layout.invoices for layout in systems.fitting(table)):
        return None
    dated = max((column.map(without_time).where(is_date) for column in dates), key=np.count_nonzero)
    for column in labels:
        dated = dated & ~column.where(_DAYS_TOTAL.fullmatch)
    if dated.all():
        return None
    tried = np.flatnonzero(dated)[:_ROWS_TRIED]
    summed = tuple(
        name
        for name, column in table.columns.items()
        if Column.of(name, column.at(tried)).share(is_number) > 0.8
        and not names_field(name, ("order_id", "customer_id"))
    )
    own = tuple(name for name, column in table.columns.items() if not column.filled[dated].any())
    return _Report(table, dated, summed, own) if summed else None


def _mostly_dates(column: Column) -> bool:
    """Headings and totals may stand among them."""
    first = [cell for cell in column.values[:12] if cell]
    return sum(map(is_date, first)) * 5 >= max(len(first), 1)


def _has_days_totals(column: Column) -> bool:
    """Such a row has a date, as the sales do."""
    return any(map(_DAYS_TOTAL.fullmatch, column.values[:200]))


def _all_dates(column: Column) -> bool:
    return bool(column.filled.all()) and all(map(is_date, column.values[:_ROWS_TRIED]))


def _named_once(table: Table, details: Flags) -> Iterator[tuple[str, Column]]:
    """Some reports name a customer or product only on the first row of its group."""
    first = details & ~np.append(False, details[:-1])
    above = latest_rows(first)
    for name, column in table.columns.items():
        once = np.array_equal(column.filled[details], first[details])
        named = names_field(name, (*IDENTIFYING_FIELDS, "product", "category"))
        yield name, column.take(above) if once and named else column
