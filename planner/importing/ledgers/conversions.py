"""Payments in other currencies, at the rates at which their ledger converted them."""

from collections import Counter

import numpy as np

from planner.common.arrays import Flags
from planner.common.figures import counted
from planner.importing.fields import MONEY_FIELDS
from planner.importing.formats.column import Column
from planner.importing.recognition import editing
from planner.importing.recognition.editing import figures, same_id
from planner.importing.recognition.mapping import Mapped


def in_one_currency(mapped: Mapped, rows: Flags, conversion: Flags, reference: Column) -> Mapped:
    """A conversion is two rows that refer to the payment. One that has none stays as it is."""
    currency, ids = mapped["currency"], mapped["order_id"]
    if len(currency.take(rows).values) < 2:
        return mapped
    amounts = figures(mapped, mapped.amount_field)
    sold = same_id(reference, conversion & (amounts < 0), ids)
    bought = same_id(reference, conversion & (amounts > 0), ids)
    converted = rows & (sold >= 0) & (bought >= 0) & (currency.codes[sold] == currency.codes)
    if not converted.any():
        return mapped
    ((home, _),) = Counter(currency.at(bought[converted])).most_common(1)
    converted &= currency.at(bought) == home
    rate = amounts[bought] / np.where(converted, -amounts[sold], 1)
    for field in MONEY_FIELDS:
        mapped = editing.with_figures(mapped, field, converted, figures(mapped, field) * rate)
    mapped = editing.with_cells(mapped, "currency", converted, Column.constant(home, len(rows)))
    return editing.with_notice(
        mapped,
        f"Amounts in other currencies are counted in {home}, at the file's own rates "
        f"({counted(int(converted.sum()), 'row')}).",
    )
