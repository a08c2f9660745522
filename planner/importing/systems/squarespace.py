"""Squarespace's orders, a row for each line item, and its contacts."""

from planner.importing.parsed import DecimalMark, FileKind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, columns, names
from planner.importing.systems import shopify

_ORDERS = Layout(
    plain.SOURCE,
    "Squarespace orders",
    FileKind.ORDERS,
    {
        **{field: listed for field, listed in shopify.ORDERS.columns.items() if field != "paid"},
        # Its subtotal is from before the discount, and may or may not include the tax.
        **columns(order_id="order id", order_total="total", refunded="amount refunded"),
    },
    Signature(
        names("order id, total"),
        names(
            "financial status, amount refunded, lineitem name, lineitem price, lineitem variant, "
            "private notes, channel order number"
        ),
        at_least=4,
    ),
    delivery=shopify.ORDERS.delivery,
    decimal=DecimalMark.POINT,
)

_CONTACTS = Layout(
    plain.SOURCE,
    "Squarespace contacts",
    FileKind.CUSTOMERS,
    {
        **plain.PERSON,
        **columns(
            phone="billing phone number, shipping phone number, phone",
            address="billing address 1",
            address2="billing address 2",
            city="billing city",
            state="billing province/state, billing province, billing state",
            postcode="billing zip",
            country="billing country",
        ),
    },
    Signature(
        names("email, billing address 1"),
        names("subscriber since, subscriber source, mailing lists, member areas, donation count"),
        at_least=2,
    ),
    spares=columns(phone="shipping phone number"),
    delivery={
        **shopify.ORDERS.delivery,
        "state": names("shipping province/state, shipping province, shipping state"),
    },
    own_consent=names("accepts marketing"),
)

LAYOUTS = (_ORDERS, _CONTACTS)
