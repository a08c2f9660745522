"""What a spreadsheet says of its sales that the reading has not acted on."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from planner.common.arrays import Flags
from planner.common.options import worded
from planner.importing.checks.unread import Concern
from planner.importing.fields import give_column
from planner.importing.formats.column import Column
from planner.importing.formats.table import quoted
from planner.importing.ledgers.cashbook import EXPENSES, kinds_of_rows
from planner.importing.parsed import NO_SALE, give
from planner.importing.permissions.consent import is_yes
from planner.importing.recognition import editing, plain
from planner.importing.recognition.header_words import meanings
from planner.importing.recognition.layout import key, names
from planner.importing.recognition.mapping import Mapped
from planner.importing.recognition.net_figure import name_of
from planner.importing.sales.status import is_remark_on_refund, read_statuses, says_refunded_or_not
from planner.importing.sales.status_words import PLEDGE, is_pledge
from planner.importing.values.numbers import is_number

_NO_MONEY = names("in kind, gift in kind, soft credit")
_TOO_MANY_EXPENSES = 0.3
"""The share of the rows above which they stop the import."""


def of_uncounted(mapped: Mapped) -> Iterator[Concern]:
    yield from _of_kinds(mapped)
    yield from _of_refund_remarks(mapped)
    yield from _of_tax_rates(mapped)


def _of_kinds(mapped: Mapped) -> Iterator[Concern]:
    doubtful = {*_NO_MONEY, *EXPENSES}
    states = [mapped[field] for field in ("status", "payment_status") if field in mapped]
    for kind in (*states, *kinds_of_rows(mapped)):
        is_type = kind.name in map(mapped.fields.get, ("type", "status", "payment_status"))
        said = kind.map(key)
        rows = said.where(is_pledge if is_type else PLEDGE.fullmatch)
        rows |= said.where(doubtful.__contains__)
        if rows.any():
            rows &= ~read_statuses(mapped, np.arange(len(rows))).cancelled
        if rows.any():
            spent = rows & said.where(EXPENSES.__contains__)
            word = quoted(kind.cell(int(rows.argmax())))
            way_out = give(NO_SALE, word, word)
            if not is_type:
                then = worded(f" {NO_SALE.set_to(word)}", f", and {way_out}")
                way_out = give_column(quoted(kind.name), "type") + then
            yield Concern(
                f"By {quoted(kind.name)}, some rows that count may be no sales: "
                f"{_sums(mapped, kind, rows)}. To leave them out, {way_out}.",
                bool((rows & ~spent).any() or spent.mean() > _TOO_MANY_EXPENSES),
            )


def _of_refund_remarks(mapped: Mapped) -> Iterator[Concern]:
    column = mapped["refunded"]
    if says_refunded_or_not(mapped):
        return
    # Among amounts, any other word has its row rejected.
    passed_over = is_yes if column.share(is_number) else is_remark_on_refund
    if (rows := column.where(lambda cell: passed_over(cell) and not is_number(cell))).any():
        yield Concern(
            f"{quoted(column.name)} holds neither amounts nor only yes and no, so these rows count "
            f"in full: {_sums(mapped, column, rows)}. Write yes, or the sum paid back."
        )


def _of_tax_rates(mapped: Mapped) -> Iterator[Concern]:
    amount = mapped[mapped.money_field].name
    if (
        "tax" in {*mapped.fields, *mapped.chosen}
        or "paid" in mapped
        or name_of(amount) in plain.NET
    ):
        return
    for column in mapped.unused:
        if meanings(column.name) >= {"tax", "rate"} and column.share(lambda c: c.strip("0.,% ")):
            yield Concern(
                f"{quoted(column.name)} was not used, so any tax in {quoted(amount)} counts as "
                f"sales. If it includes tax, {give_column(quoted(column.name), 'tax')}."
            )
            return


def _sums(mapped: Mapped, column: Column, rows: Flags) -> str:
    amounts = editing.numbers(mapped, mapped[mapped.money_field])
    if not mapped.amount_field:
        times = np.nan_to_num(editing.numbers(mapped, mapped["quantity"]).values, nan=1)
        amounts = replace(amounts, values=amounts.values * times)
    return editing.sums(mapped, column.map(quoted).only(rows), amounts)
