"""Shopify's orders, a row for each line item, its customers and products, and its other exports."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from planner.importing.formats.column import Column, agreed, groups
from planner.importing.formats.table import Table
from planner.importing.parsed import DecimalMark, FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.editing import column_named
from planner.importing.recognition.layout import Layout, Signature, columns, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

ORDERS = Layout(
    "shopify",
    "Shopify orders",
    FileKind.ORDERS,
    columns(
        order_id="name",
        email="email",
        date="created at, paid at",
        order_total="subtotal, total",
        paid="total",
        tax="taxes",
        shipping="shipping",
        discount="discount amount",
        code="discount code",
        refunded="refunded amount",
        currency="currency",
        payment_status="financial status",
        cancelled="cancelled at, canceled at",
        product="lineitem sku",
        product_name="lineitem name",
        brand="vendor",
        quantity="lineitem quantity",
        unit_price="lineitem price",
        name="billing name",
        company="billing company",
        phone="phone, billing phone",
        address="billing address1, billing street",
        address2="billing address2",
        city="billing city",
        state="billing province",
        postcode="billing zip",
        country="billing country",
    ),
    Signature(
        names("name"),
        names(
            "financial status, fulfillment status, lineitem quantity, lineitem name, "
            "lineitem price, lineitem sku, billing name, billing zip"
        ),
        at_least=2,
    ),
    spares=columns(phone="billing phone"),
    delivery=columns(
        name="shipping name",
        address="shipping address1, shipping street",
        address2="shipping address2",
        city="shipping city",
        state="shipping province",
        postcode="shipping zip",
        country="shipping country",
    ),
    decimal=DecimalMark.POINT,
    tax_may_be_inside=True,
    own_consent=names("accepts marketing"),
)

_CUSTOMERS = Layout(
    "shopify",
    "Shopify customers",
    FileKind.CUSTOMERS,
    {"customer_id": names("customer id, id"), **plain.PERSON},
    Signature(
        typical=names(
            "accepts marketing, accepts email marketing, accepts sms marketing, total spent, "
            "total orders, tax exempt, province code, default address address1, "
            "default address zip, default address province code, default address country code"
        ),
        at_least=4,
    ),
    spares=columns(phone="default address phone"),
    own_consent=names("accepts email marketing, accepts marketing, accepts sms marketing"),
)


def _variants(mapped: Mapped) -> Mapped:
    """The title is on a product's first row. Later rows are variants, or only further pictures."""
    table = mapped.table
    options = (column_named(table, names(f"option{n} value")) for n in (1, 2, 3))
    variant = Column.combined(lambda *values: " / ".join(filter(None, values)), *options)
    product = groups(column_named(table, _HANDLE).codes)
    sold = variant.filled | mapped["product"].filled | mapped["cost"].filled
    title = agreed(mapped["product_name"], product).only(sold)
    completed = [("product_name", title)]
    if "variant" not in mapped:
        completed += [("variant", variant.map(lambda value: value.removeprefix("Default Title")))]
    return replace(mapped, completed=tuple(completed))


_HANDLE = names("handle, url handle")
_PRODUCTS = Layout(
    "shopify",
    "Shopify's export of products",
    FileKind.COSTS,
    columns(cost="cost per item, variant cost", product="variant sku, sku", product_name="title"),
    Signature(
        typical=names("title, variant sku, variant price, option1 name, cost per item"),
        at_least=2,
        one_of_each=(_HANDLE,),
    ),
    decimal=DecimalMark.POINT,
    prepare=_variants,
    refusal="It has no sales and no customers. In Shopify, export from Orders, or from Customers.",
)


def _are_checkouts(table: Table) -> bool:
    """They have the columns of orders, but no payment, and long ids for order numbers."""
    if any(
        column_named(table, (name,)).filled.any() for name in names("financial status, paid at")
    ):
        return False
    numbered = column_named(table, names("name")).share(re.compile(r"#?\d{10,}").fullmatch) > 0.9
    return numbered or "checkout" in table.name.lower()


def _refused(what: str, signature: Signature, why: str) -> Layout:
    refusal = f"{why} In Shopify, export from Orders, or from Customers."
    return replace(ORDERS, system=f"Shopify's {what}", signature=signature, refusal=refusal)


LAYOUTS = (
    _refused(
        "export of abandoned checkouts",
        Signature(names("name, lineitem name"), cells=_are_checkouts),
        "Nobody paid for them, so they are not orders.",
    ),
    ORDERS,
    _CUSTOMERS,
    _PRODUCTS,
    _refused(
        "export of payouts",
        Signature(names("payout date, charges, refunds, fees")),
        "It has sums for the bank, and no customers.",
    ),
    _refused(
        "export of payment transactions",
        Signature(names("order, payout status"), names("card brand, payout date, available on"), 1),
        "It names no customers.",
    ),
    _refused(
        "transaction history",
        Signature(names("order, name, kind, gateway")),
        "It names no customers.",
    ),
)
