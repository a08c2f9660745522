"""Square's transactions and its customer directory."""

from planner.importing.parsed import Kind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import Layout, Signature, columns, names

TRANSACTIONS = Layout(
    "square",
    "Square transactions",
    Kind.ORDERS,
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

DIRECTORY = Layout(
    "square",
    "Square's customer directory",
    Kind.CUSTOMERS,
    {"customer_id": names("square customer id"), **plain.PERSON},
    Signature(names("square customer id")),
    own_consent=names("email subscription status"),
)
