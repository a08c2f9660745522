"""Square's transactions, their items, its customer directory and its item library."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from planner.importing.parsed import FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.editing import respelled
from planner.importing.recognition.layout import Layout, Signature, columns, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_TRANSACTIONS = Layout(
    "square",
    "Square transactions",
    FileKind.ORDERS,
    columns(
        # A refund has a transaction id of its own, and the payment id of its sale.
        order_id="payment id, transaction id",
        customer_id="customer id",
        name="customer name",
        date="date",
        line_total="net sales, gross sales",
        paid="total collected",
        tax="tax",
        tip="tip",
        gift_cards="gift card sales",
        discount="discounts",
        code="discount name",
        refunded="partial refunds",
        type="event type",
        status="transaction status",
    ),
    Signature(
        names("transaction id"),
        names(
            "time zone, gross sales, total collected, event type, payment id, gift card sales, "
            "partial refunds, customer reference id"
        ),
        at_least=3,
    ),
    spares=columns(order_id="transaction id"),
    before_discount=names("gross sales"),
)


def _items(mapped: Mapped) -> Mapped:
    return respelled(mapped, "category", lambda category: "" if category == "None" else category)


_ITEMS = replace(
    _TRANSACTIONS,
    system="Square items",
    columns={
        **_TRANSACTIONS.columns,
        **columns(product="sku", product_name="item", category="category", quantity="qty"),
    },
    signature=Signature(
        names("transaction id, item"),
        names(
            "time zone, gross sales, event type, payment id, customer reference id, "
            "price point name, modifiers applied"
        ),
        at_least=3,
    ),
    prepare=_items,
)

_DIRECTORY = Layout(
    "square",
    "Square's customer directory",
    FileKind.CUSTOMERS,
    {"customer_id": names("square customer id"), **plain.PERSON},
    Signature(names("square customer id")),
    own_consent=names("email subscription status"),
)

_LIBRARY = Layout(
    "square",
    "Square's item library",
    FileKind.COSTS,
    columns(
        cost="default unit cost, unit cost, cost",
        product="sku",
        product_name="item name",
        variant="variation name",
    ),
    Signature(
        names("item name"),
        names("token, reference handle, variation name, default unit cost, default vendor name"),
        at_least=2,
    ),
    refusal="It has no sales and no customers.",
)

LAYOUTS = (_ITEMS, _TRANSACTIONS, _DIRECTORY, _LIBRARY)
