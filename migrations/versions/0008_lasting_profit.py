"""A contact keeps each term of its gain and its lot. A launch can be cancelled or billed."""

import json
import math
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_OF_CONTACTS = (
    "expected_orders",
    "freshness",
    "margin",
    "extra_sales",
    "discounts",
    "later",
    "lot",
)
_FILL = """
    UPDATE contact SET freshness = 1, margin = :margin, expected_orders = orders_for(p_without),
        extra_sales = :own * ((p_with - p_without) * order_value + extra_spend),
        discounts = :own * max(
            :margin * ((p_with - p_without) * order_value + extra_spend) - :price - gain, 0),
        lot = iif(held_out, 0, 1 - probability)
            + iif(held_out, 1 - probability, probability) * (household * 633 % 1024 + 0.5) / 1024
    WHERE campaign_id = :campaign AND offer_id = :offer"""
_SENT = """SELECT c.id, o.offer_id, o.place, c.forecast
           FROM campaign c JOIN campaign_offer o ON o.campaign_id = c.id"""


def upgrade() -> None:
    for name in _OF_CONTACTS:
        op.add_column("contact", sa.Column(name, sa.Float, nullable=False, server_default="0"))
    op.add_column(
        "campaign", sa.Column("cancelled", sa.Boolean, nullable=False, server_default="0")
    )
    op.add_column("campaign", sa.Column("billed", sa.Integer))
    op.add_column("shop", sa.Column("busy_months", sa.Text, nullable=False, server_default=""))
    op.add_column("imports", sa.Column("day", sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE imports SET day = CAST(julianday(imported_at) - 2440587.5 AS INTEGER) + 1")
    op.execute("DELETE FROM cached_column WHERE cache LIKE 'scores %'")
    op.execute("DELETE FROM score_run")

    sqlite: Any = op.get_bind().connection.driver_connection
    sqlite.create_function("orders_for", 1, lambda chance: -math.log1p(-min(chance, 0.999)))
    for campaign, offer, place, forecast in sqlite.execute(_SENT).fetchall():
        terms = _terms(json.loads(forecast), place)
        sqlite.execute(_FILL, {"campaign": campaign, "offer": offer, **terms})
    _product_costs()


def _terms(forecast: Any, place: int) -> dict[str, float]:
    offer, contacts = forecast["offers"][place], forecast["offer_plans"][place]["contacts"]
    reached = (price for least, price in offer["price_breaks"] if contacts >= least)
    price = min([offer["cost"], *reached])
    return {"margin": forecast["terms"]["margin"], "price": price, "own": not offer["payment"]}


def _product_costs() -> None:
    op.add_column("order_line", sa.Column("gross", sa.Integer))
    op.create_table(
        "product_cost",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("cost", sa.Float),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
    )
