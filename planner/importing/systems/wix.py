"""Wix's orders, under their present and their earlier column names, and its contacts."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from planner.importing.parsed import FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.editing import respelled
from planner.importing.recognition.layout import Layout, Signature, columns, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped


def _tidied(mapped: Mapped) -> Mapped:
    """Wix quotes postcodes and phone numbers a second time, and writes a state as US-ME."""
    for field, change in (("postcode", _unquoted), ("phone", _unquoted), ("state", _state)):
        mapped = respelled(mapped, field, change)
    return mapped


def _unquoted(cell: str) -> str:
    return cell.strip('"')


def _state(cell: str) -> str:
    return re.sub(r"^[A-Z]{2}-(?=\w{1,3}$)", "", cell)


_ORDERS = Layout(
    plain.SOURCE,
    "Wix orders",
    FileKind.ORDERS,
    columns(
        order_id="order number, order #",
        email="contact email, buyer's email",
        date="date created, date",
        order_total="total",
        tax="total tax, tax",
        shipping="shipping rate, shipping",
        discount="discount, discount amount",
        code="coupon code, coupon",
        refunded="refunded amount, refund",
        currency="currency",
        payment_status="payment status, payment",
        status="fulfillment status, fulfillment",
        product="sku",
        product_name="item, item's name",
        quantity="qty",
        unit_price="price, item's price",
        name="billing name, billing customer",
        company="billing company name",
        phone="billing phone, buyer's phone #, recipient phone",
        address="billing address, billing street name&number",
        city="billing city",
        state="billing state",
        postcode="billing zip/postal code, billing zip code",
        country="billing country",
    ),
    Signature(
        names("total"),
        names(
            "total order quantity, contact email, additional checkout info, quantity refunded, "
            "shipping rate, billing zip/postal code, delivery zip/postal code, billing customer, "
            "billing street name&number, buyer's phone #, item's name, item's price, "
            "item's variant, total after refund"
        ),
        at_least=3,
    ),
    delivery=columns(
        name="recipient name, delivery customer, shipping customer",
        address="delivery address, delivery street name&number, shipping street name&number",
        city="delivery city, shipping city",
        state="delivery state, shipping state",
        postcode="delivery zip/postal code, delivery zip code, shipping zip code",
        country="delivery country, shipping country",
    ),
    prepare=_tidied,
)

_FIRST = columns(
    phone="phone 1",
    address="address 1 - street",
    address2="address 1 - street line 2",
    city="address 1 - city",
    state="address 1 - state/region",
    postcode="address 1 - zip",
    country="address 1 - country",
)
_CONTACTS = Layout(
    plain.SOURCE,
    "Wix contacts",
    FileKind.CUSTOMERS,
    {field: _FIRST.get(field, ()) + listed for field, listed in plain.CUSTOMERS.columns.items()},
    Signature(
        names("email subscriber status"),
        names("labels, sms subscriber status, created at (utc+0), last activity date (utc+0)"),
        at_least=1,
    ),
    spares=columns(email="email 2", phone="phone 2"),
    prepare=_tidied,
)

LAYOUTS = (_ORDERS, _CONTACTS)
