"""Etsy's sold orders."""

from planner.common.channel import EVERY_CHANNEL, Answer
from planner.importing.parsed import DateOrder, DecimalMark, Kind
from planner.importing.recognition.layout import Layout, Signature, columns, names

ORDERS = Layout(
    "etsy",
    "Etsy sold orders",
    Kind.ORDERS,
    columns(
        order_id="order id",
        customer_id="buyer user id",
        date="sale date",
        order_total="order value, order total",
        paid="order total",
        discount="discount amount",
        code="coupon code",
        tax="sales tax",
        shipping="shipping, delivery",
        currency="currency",
        status="status",
        name="full name",
        first_name="first name",
        last_name="last name",
        address="street 1",
        address2="street 2",
        city="ship city, delivery city",
        state="ship state, delivery state",
        postcode="ship zipcode, delivery zipcode",
        country="ship country, delivery country",
    ),
    Signature(
        names("sale date"),
        names(
            "buyer user id, order value, number of items, ship zipcode, delivery zipcode, "
            "street 1, coupon details, date shipped"
        ),
        at_least=3,
    ),
    dates=DateOrder.MDY,
    decimal=DecimalMark.POINT,
    guests_by_name=True,
    before_discount=names("order value"),
    says=(EVERY_CHANNEL, Answer.NONE),
    notice="Etsy's policy bars marketing to its buyers without their consent, so they are left "
    "out of mailings until they give it.",
)
