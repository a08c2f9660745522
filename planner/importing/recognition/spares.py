"""Filling a field's blanks from the other columns that a layout names for it."""

from dataclasses import replace

import numpy as np

from planner.domain.person import ADDRESS_FIELDS
from planner.importing.fields import OWN_NAME_FIELDS
from planner.importing.formats.column import Column, first_rows, groups
from planner.importing.recognition.contents import is_email, is_written_as_phone
from planner.importing.recognition.editing import column_named
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.status_words import is_refund


def with_spares(mapped: Mapped) -> Mapped:
    completed = []
    for field, listed in mapped.layout.spares.items():
        if field in mapped:
            spare = column_named(mapped.table, listed)
            column = mapped[field].replaced(~mapped[field].filled & spare.filled, spare)
            if field == "order_id":
                column = _refunds_with_their_sales(mapped, column, spare)
            completed.append((field, column))
    return replace(mapped, completed=(*completed, *_sharing_a_column(mapped)))


def _sharing_a_column(mapped: Mapped) -> list[tuple[str, Column]]:
    """One column may hold an e-mail address for some people, and a phone number for others."""
    if mapped.layout.signature:
        return []
    for held, lacking, test in (
        ("email", "phone", _is_phone),
        ("phone", "email", is_email),
    ):
        column = mapped[held]
        if lacking not in {*mapped.fields, *mapped.chosen} and (rows := column.where(test)).any():
            return [(held, column.only(~rows)), (lacking, column.only(rows))]
    return []


def _is_phone(cell: str) -> bool:
    return "@" not in cell and is_written_as_phone(cell)


def _refunds_with_their_sales(mapped: Mapped, ids: Column, spare: Column) -> Column:
    """A refund may share only its spare id with its sale."""
    refund, group = mapped["type"].where(is_refund), groups(spare.codes)
    sale = first_rows(group, spare.filled & ~refund)[group]
    return ids.take(np.where(refund & (sale >= 0), sale, np.arange(len(ids))))


def with_delivery_addresses(mapped: Mapped, who: Column) -> Mapped:
    """Only for buyers who give no billing address, and never that of a gift's recipient."""
    delivery = {
        field: column_named(mapped.table, names) for field, names in mapped.layout.delivery.items()
    }
    if not delivery or ("address" in mapped.chosen and "address" not in mapped):
        return mapped
    person = groups(who.codes)
    billed = (first_rows(person, mapped["address"].filled) >= 0)[person]
    buyer = Column.combined(_spelling, *(mapped[f] for f in OWN_NAME_FIELDS if f in delivery))
    recipient = Column.combined(_spelling, *(delivery[f] for f in OWN_NAME_FIELDS if f in delivery))
    everywhere = slice(None)
    gift = buyer.filled & recipient.filled & (buyer.at(everywhere) != recipient.at(everywhere))
    rows = delivery["address"].filled & ~billed & ~gift
    completed = [
        (
            field,
            mapped[field].replaced(
                rows if field in ADDRESS_FIELDS else rows & ~buyer.filled, column
            ),
        )
        for field, column in delivery.items()
    ]
    return replace(mapped, completed=(*mapped.completed, *completed))


def _spelling(*parts: str) -> str:
    return key("".join(parts))
