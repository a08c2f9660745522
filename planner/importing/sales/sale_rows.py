"""Each row of an orders file: whose it is, of which order, when and how much."""

import hashlib
from dataclasses import dataclass

import numpy as np

from planner.common import clock
from planner.common import figures as written
from planner.common.arrays import Flags, Ints
from planner.common.progress import Progress
from planner.common.units import day_date, day_number
from planner.importing.fields import give_no_column, with_column
from planner.importing.formats.column import Column, agreed, first_rows, groups, latest_rows, varies
from planner.importing.formats.rejects import Rejects
from planner.importing.formats.table import quoted
from planner.importing.parsed import DATES, DoubtError, ReadOptions, give
from planner.importing.people.identity import Identities, read_ids
from planner.importing.recognition.contents import is_negative
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.amounts import RowFigures, read_figures
from planner.importing.values.date_spelling import NO_DAY, without_time
from planner.importing.values.dates import far_off, read_dates, swapped_by_a_spreadsheet


@dataclass(frozen=True, eq=False)
class SaleRows:
    who: Column
    order: Ints
    ref: Column
    day: Ints
    figures: RowFigures
    notices: tuple[str, ...]


def read_sale_rows(
    mapped: Mapped,
    identities: Identities,
    options: ReadOptions,
    rejects: Rejects,
    progress: Progress,
) -> SaleRows:
    who, ref = identities.who, read_ids(mapped, "order_id")
    row = latest_rows(~mapped.continues)
    order, notices = row, []
    if ref.filled.any() or mapped.continues.any():
        numbered = groups(np.where(ref.filled, ref.codes, -1 - row))
        who = _customers_of_lines(mapped, who, numbered)
        order = groups(numbered, who.codes)
        shared = varies(numbered, who.codes, ref.filled)[numbered]
        if shared.any():
            notices.append(
                "Some order ids are used by more than one customer, such as "
                f"{mapped.table.example(ref, shared)}. Each customer's rows are a separate order."
            )
            ref = ref.replaced(shared, Column.combined(_own_ref, ref, who))
    progress("Reading dates", 0.3)
    day = _days(mapped, order, options, rejects)
    progress("Reading amounts", 0.6)
    figures = read_figures(mapped, order, options.decimal, rejects)
    sold = rejects.accepted & ref.filled & (figures.amount > 0)
    if sold.any() and (spread := varies(order, day, sold)[order] & sold).any():
        notices.append(
            f"Some orders have lines on several days, such as {mapped.table.example(ref, spread)}. "
            "Each counts as one order, on its first day. If they are separate orders, "
            f"{give_no_column(quoted(mapped['order_id'].name), 'order_id')}."
        )
    notices += _last_day_notice(day[rejects.accepted])
    return SaleRows(who, order, ref, day, figures, (*notices, *figures.notices))


def _own_ref(ref: str, who: str) -> str:
    """Hashed, so that an order's id never carries a name or an e-mail address."""
    return f"{ref}~{hashlib.sha256(who.encode()).hexdigest()[:10]}"


def _customers_of_lines(mapped: Mapped, who: Column, numbered: Ints) -> Column:
    """A blank takes its order's customer, unless it is another day's sale under the same number."""
    if who.filled.all():
        return who
    dates = mapped["date"].map(without_time)
    same_day = dates.codes == dates.codes[first_rows(numbered, who.filled)[numbered]]
    negative = mapped[mapped.amount_field].where(is_negative)
    who = who.replaced(same_day | negative | ~dates.filled, agreed(who, numbered))
    return _carried_down(who, numbered, ~dates.filled)


def _carried_down(column: Column, group: Ints, rows: Flags) -> Column:
    """Blanks in these rows take the cell above, inside one order and never across two."""
    above = latest_rows(column.filled | ~rows)
    return column.take(np.where(group[above] == group, above, np.arange(len(column))))


def _days(mapped: Mapped, order: Ints, options: ReadOptions, rejects: Rejects) -> Ints:
    column = mapped["date"]
    day = read_dates(mapped.table, column, options.dates, mapped.layout.dates)
    dated = first_rows(order, column.filled)[order]
    day = np.where(column.filled | (dated < 0), day, day[dated])
    if not options.as_read and (odd := swapped_by_a_spreadsheet(mapped.table, column, day)):
        raise DoubtError(
            f"In {mapped.table.name}, a spreadsheet seems to have mixed up the days, months and "
            f"years of the dates in {quoted(column.name)}, as in {odd}. Export the file again "
            "without opening it."
        )
    way_out = f"Choose another column {with_column('date')}, or {give(DATES, 'dmy|mdy')}."
    rejects.add(day == NO_DAY, "is not a date", column, way_out)
    slips = far_off(np.where(rejects.accepted, day, NO_DAY), day_number(clock.latest()))
    rejects.add(slips, "is too far from the other dates to be right", column, way_out)
    return day


def _last_day_notice(days: Ints) -> list[str]:
    """A lone late date that is not in the future may be real, so it is only pointed out."""
    last = days.max(initial=0)
    before = days[days < last]
    if len(before) < 20 or last - before.max() < 300:
        return []
    return [
        f"The latest order, on {written.day(day_date(last))}, comes long after the one before it, "
        f"on {written.day(day_date(before.max()))}. Check its date: forecasts start from it."
    ]
