"""QuickBooks' sales reports and transaction lists, and its contact lists."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from planner.importing.formats.column import Column
from planner.importing.parsed import FileKind
from planner.importing.recognition import editing, plain
from planner.importing.recognition.layout import Layout, Signature, columns, key, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_CUSTOMER = names("customer, customer full name, customer display name, client, donor")
_NUMBER = names("num, no.")
_CREDITS = names("credit memo, credit note, adjustment note, refund, refund receipt")
_PHONE = re.compile(r"(?:phone|mobile): *([^a-z\n]*\d)", re.IGNORECASE)


def _sales(mapped: Mapped) -> Mapped:
    """A credit's number is its own, not its invoice's. A line of words alone has no amount."""
    number = editing.column_named(mapped.table, _NUMBER)
    if "order_id" not in mapped and "order_id" not in mapped.chosen:
        mapped = editing.with_field(mapped, "order_id", number)
    credit = mapped["type"].where(lambda kind: key(kind) in _CREDITS)
    mapped = editing.with_cells(mapped, "order_id", credit, Column.blank(len(credit)))
    mapped = editing.with_cells(mapped, "type", credit, Column.constant("Refund", len(credit)))
    stated = mapped[mapped.amount_field].filled | mapped.table.overlong
    return editing.kept(mapped, stated) if stated.any() else mapped


def _contacts(mapped: Mapped) -> Mapped:
    return editing.respelled(
        mapped, "phone", lambda cell: found[1] if (found := _PHONE.search(cell)) else cell
    )


_SALES = Layout(
    plain.SOURCE,
    "a QuickBooks report",
    FileKind.ORDERS,
    {
        **plain.PERSON,
        "name": _CUSTOMER + plain.PERSON["name"],
        **columns(
            date="date, transaction date",
            type="transaction type, type",
            order_id="num",
            line_total="total before tax, amount, amount line, total",
            tax="tax, tax amount",
            product="product/service, product/service full name, item, product, sku",
            category="category",
            quantity="qty, quantity",
            unit_price="sales price, rate",
            currency="currency",
            status="status",
        ),
    },
    Signature(names("transaction type, num"), one_of_each=(names("amount, amount line, total"),)),
    nobody=plain.ORDERS.nobody,
    invoices=True,
    prepare=_sales,
)
_MARKS = names(
    "memo, memo/description, product/service, sales price, posting, split, open balance, aging"
)

_CONTACTS = Layout(
    plain.SOURCE,
    "a QuickBooks customer contact list",
    FileKind.CUSTOMERS,
    # Its sales reports name a customer in the same words.
    {"customer_id": _CUSTOMER, **plain.PERSON, "phone": names("phone numbers")},
    Signature(names("phone numbers, full name"), one_of_each=(_CUSTOMER,)),
    prepare=_contacts,
)

LAYOUTS = (
    _SALES,
    replace(
        _SALES,
        signature=Signature(
            one_of_each=(names("transaction type, type"), _NUMBER, names("amount, total"), _MARKS)
        ),
    ),
    _CONTACTS,
    replace(
        _CONTACTS,
        system="QuickBooks' list of suppliers",
        signature=Signature(names("phone numbers"), one_of_each=(names("vendor, supplier"),)),
        refusal="They are not customers. Export the Customer Contact List.",
    ),
)
