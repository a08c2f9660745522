"""Stripe's payments."""

from planner.importing.parsed import Kind
from planner.importing.recognition.layout import Layout, Signature, columns, names

PAYMENTS = Layout(
    "stripe",
    "Stripe payments",
    Kind.ORDERS,
    columns(
        order_id="id",
        customer_id="customer id",
        email="customer email",
        date="created date utc, created utc, created date, created",
        order_total="amount",
        refunded="amount refunded",
        currency="currency",
        status="status",
        name="card name, customer name",
        phone="customer phone",
        address="card address line1",
        address2="card address line2",
        city="card address city",
        state="card address state",
        postcode="card address zip",
        country="card address country",
    ),
    Signature(
        names("id, amount"),
        names("created date utc, created utc, amount refunded, converted amount, seller message"),
        at_least=2,
    ),
    unpaid=names(
        "pending, incomplete, uncaptured, blocked, requires payment method, requires action, "
        "requires confirmation, requires capture"
    ),
    payments=True,
    notice="Stripe's amounts include any tax and shipping, and its dates are in UTC.",
)
