"""Etsy's sold orders, and their items."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from planner.domain.channel import EVERY_CHANNEL, Answer
from planner.importing.formats.column import Column, first_rows, groups, varies
from planner.importing.parsed import DateOrder, DecimalMark, FileKind
from planner.importing.recognition import editing
from planner.importing.recognition.layout import Layout, Signature, columns, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_ORDERS = Layout(
    "etsy",
    "Etsy sold orders",
    FileKind.ORDERS,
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


def _user_id(buyer: str) -> str:
    """From "Ann Lee (annl)". A guest has only a name."""
    found = re.fullmatch(r".*\((\S+)\)|(\S+)", buyer)
    return found[1] or found[2] if found else ""


def _items(mapped: Mapped) -> Mapped:
    """The discount is the order's, on its first line or on every one."""
    order, discount = groups(mapped["order_id"].codes), mapped["discount"]
    later = first_rows(order)[order] != np.arange(len(order))
    repeats = later & ~varies(order, discount.codes, np.ones(len(order), bool))[order]
    mapped = editing.with_cells(mapped, "discount", repeats, Column.blank(len(order)))
    if "name" not in mapped:
        return mapped
    return editing.respelled(mapped, "customer_id", _user_id)


_ITEMS = replace(
    _ORDERS,
    system="Etsy sold order items",
    columns={
        **{field: _ORDERS.columns[field] for field in ("city", "state", "postcode", "country")},
        **columns(
            order_id="order id",
            customer_id="buyer",
            date="sale date",
            line_total="item total",
            unit_price="price",
            quantity="quantity",
            product="sku",
            product_name="item name",
            discount="discount amount",
            code="coupon code",
            currency="currency",
            name="ship name, delivery name",
            address="ship address1, delivery address1",
            address2="ship address2, delivery address2",
        ),
    },
    signature=Signature(
        names("sale date, item name, order id"),
        names(
            "buyer, listing id, listings type, coupon details, order shipping, order delivery, "
            "ship address1, ship zipcode, delivery zipcode, inperson discount"
        ),
        at_least=3,
    ),
    prepare=_items,
    before_discount=names("item total"),
)

LAYOUTS = (_ITEMS, _ORDERS)
