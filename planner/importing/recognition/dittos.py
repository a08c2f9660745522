"""How a hand-kept sheet says “the same as above”: by a mark, or by leaving cells blank."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.importing.fields import IDENTIFYING_FIELDS
from planner.importing.formats.column import Column, latest_rows
from planner.importing.formats.table import Table, quoted
from planner.importing.recognition import editing
from planner.importing.recognition.contents import is_text
from planner.importing.recognition.mapping import Mapped

# Two quotation marks may be an empty text, and "Ditto" is a surname.
_MARKS = frozenset({'"', "“", "”", "„", "〃", "″", '-"-', '- " -', "-„-", "ditto", "dito", "idem"})
_OF_THE_ORDER = ("date", "order_id", "type", "status", "payment_status", "currency")
_TOTAL = re.compile(r"(total[est]?|totaal|summ[ae]|\bsuma?|\bgesamt|\brazem)\b", re.IGNORECASE)
_A_HABIT = 0.1
"""The share of the rows from which blank dates are the sheet's way, and no slips."""


def without_dittos(table: Table, names: Iterable[str]) -> Table:
    """The very same table, if these columns have none."""
    changed = {}
    for name in names:
        column = table.columns[name]
        if not _MARKS.isdisjoint(column.values):
            blanked = column.map(lambda cell: "" if cell in _MARKS else cell)
            changed[name] = blanked.take(latest_rows(~column.where(_MARKS.__contains__)))
    return replace(table, columns={**table.columns, **changed}) if changed else table


def with_further_lines(mapped: Mapped) -> Mapped:
    """A row with no date, no order id and no other customer is a line of the order above it."""
    dated = mapped["date"].filled
    undated = ~dated & ~mapped["order_id"].filled & ~mapped.table.overlong
    if not (dated.any() and undated.any()):
        return mapped
    first = latest_rows(dated)
    people = [mapped[field] for field in IDENTIFYING_FIELDS if field in mapped]
    same = undated & ~_any((c.filled & (c.codes != c.codes[first]) for c in people), dated)
    same &= dated[latest_rows(~same)]
    if (undated & ~same).sum() * 3 > same.sum():
        return mapped  # Such as a day book, with the date on each day's first sale.
    texts = [mapped[field] for field in ("product", "product_name") if field in mapped]
    filled = [column.filled for column in (*texts, mapped[mapped.money_field])]
    texts += [column for column in mapped.unused if column.share(is_text) > 0.5]
    lines = same & _any(filled, dated) & ~_any((c.where(_TOTAL.search) for c in texts), dated)
    sure = lines & _any((c.filled & c.filled[first] for c in texts), dated)
    for column in people:
        sure &= ~(column.filled & _is_sorted(column, dated))
    habit = (lines & ~sure).sum() >= max(2, _A_HABIT * len(lines))
    return _joined(mapped, lines if habit else sure, first, lines & ~sure & habit)


def _any(flags: Iterable[Flags], like: Flags) -> Flags:
    return np.asarray(np.logical_or.reduce([np.zeros_like(like), *flags]))


def _is_sorted(customer: Column, rows: Flags) -> bool:
    """Then a sale whose date was forgotten looks just like a further line."""
    codes = customer.codes[rows & customer.filled]
    return bool((codes[1:] == codes[:-1]).sum() > 0.3 * len(codes))


def _joined(mapped: Mapped, lines: Flags, first: Ints, unsure: Flags) -> Mapped:
    if not lines.any():
        return mapped
    numbers, notices, doubts = mapped.table.lines, list(mapped.notices), list(mapped.net.doubts)
    reading = (
        f"Rows that are blank in {quoted(mapped['date'].name)}, such as line "
        f"{numbers[unsure if unsure.any() else lines][0]}, count as lines of the order above them."
    )
    if unsure.any():
        doubts.append(f"{reading} If they are totals, delete them; if other orders, date them.")
    else:
        notices.append(reading)
    for field in _OF_THE_ORDER:
        mapped = editing.copied(mapped, [field], lines & ~mapped[field].filled, first)
    net = replace(mapped.net, doubts=doubts)
    return replace(mapped, further_lines=numbers[lines], notices=tuple(notices), net=net)
