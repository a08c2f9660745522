"""What the people drawn into a campaign went on to buy. Money is in major units."""

import json
from typing import Any

import pandas as pd
from sqlmodel import Session

from planner.common.units import MINOR
from planner.measuring.campaign.attribution import credited
from planner.store.campaigns import windows
from planner.store.db import bulk
from planner.store.db.sql import id_table, run
from planner.store.sales.ledger import FOREVER, LEDGER
from planner.store.tables.campaigns import CampaignRow, Contact

_SALE_TYPES: dict[str, Any] = {
    "rank": "int64",
    "own": bool,
    "amount": float,
    "discount": float,
    "purchase": bool,
    "recorded": bool,
    "code": str,
}


def drawn(db: Session, row: CampaignRow) -> pd.DataFrame:
    """The `contact` columns but `addressee`, best first."""
    names = ", ".join(name for name in Contact.model_fields if name != "addressee")
    query = f"SELECT {names} FROM contact WHERE campaign_id = :id ORDER BY rank"
    return bulk.read(db, query, id=row.id).astype({"held_out": bool})


def offer_places(db: Session, row: CampaignRow) -> dict[int, int]:
    """By `offer_id`, the place in the forecast's offers."""
    query = "SELECT offer_id, place FROM campaign_offer WHERE campaign_id = :id"
    return dict(run(db, query, id=row.id))


def of_contacts(db: Session, row: CampaignRow) -> pd.DataFrame:
    """`drawn`, with each person's own `bought`, `orders` and `sales` (before discounts)."""
    people = drawn(db, row)
    sales = listed_sales(db, row) if windows.goes_by_list(db, row) else ordered(db, row)
    sales = sales[sales["own"]]
    usual = sales["rank"].map(people.set_index("rank")["order_value"])
    sales = sales.assign(sales=sales["amount"].fillna(usual) + sales["discount"])
    totals = sales.groupby("rank")[["purchase", "sales"]].sum()
    totals = totals.reindex(people["rank"], fill_value=0)
    orders = totals["purchase"].to_numpy("int64")
    return people.assign(bought=orders > 0, orders=orders, sales=totals["sales"].to_numpy(float))


def ordered(db: Session, row: CampaignRow) -> pd.DataFrame:
    """The window's orders, each credited to one contact's `rank`, earliest first.

    `own` is false for a housemate's. `amount` is net of the order's refunds, however late they
    came; a refund that names no order is a row that is no `purchase`. `recorded` says whether the
    order's file shows discounts at all.
    """
    window = windows.days(db, row)
    return _credited(
        db,
        row,
        f"""{LEDGER} SELECT l.identity_id, l.amount - coalesce(r.amount, 0) AS amount, l.discount,
                   l.purchase, coalesce(o.code, '') AS code,
                   coalesce(o.import_id IN (SELECT import_id FROM orders WHERE discount), 1)
                       AS recorded
            FROM ledger l LEFT JOIN orders o ON o.id = l.order_id
                          LEFT JOIN returned r ON r.order_id = l.order_id
            WHERE l.day BETWEEN :first AND :last AND l.identity_id IS NOT NULL
              AND (l.purchase OR l.order_id IS NULL)
            ORDER BY l.day, l.order_id""",
        as_of=FOREVER,
        first=window.start,
        last=window[-1],
    )


def listed_sales(db: Session, row: CampaignRow) -> pd.DataFrame:
    """As `ordered`, from the list of responders. `amount` is NaN where the list gives none."""
    query = """SELECT identity_id, amount, 0 AS discount, 1 AS purchase, '' AS code, 0 AS recorded
               FROM response WHERE campaign_id = :id ORDER BY id"""
    return _credited(db, row, query, id=row.id)


def attributes_at_launch(db: Session, row: CampaignRow) -> pd.DataFrame:
    """By rank. Later imports are left out, since the campaign itself may have changed a tier."""
    known: dict[int, dict[str, str]] = {}
    for rank, attributes in run(
        db,
        """SELECT k.rank, p.attributes
           FROM contact k JOIN campaign c ON c.id = k.campaign_id
                JOIN identity own ON own.id = k.identity_id
                JOIN identity i ON i.customer_id = own.customer_id
                JOIN profile p ON p.identity_id = i.id JOIN imports m ON m.id = p.import_id
           WHERE c.id = :id AND p.attributes != '' AND m.imported_at <= c.saved_at ORDER BY p.id""",
        id=row.id,
    ):
        known.setdefault(rank, {}).update(json.loads(attributes))
    return pd.DataFrame(list(known.values()), index=list(known))


def _credited(db: Session, row: CampaignRow, query: str, **values: object) -> pd.DataFrame:
    sales = bulk.read(db, query, **values)
    query = "SELECT identity_id, rank FROM contact WHERE campaign_id = :id"
    contacts, ranks = bulk.integers(db, query, "identity_id rank", id=row.id)
    id_table(db, "involved", [*sales["identity_id"], *contacts] if len(sales) else ())
    people = bulk.read(
        db,
        """SELECT i.id, i.customer_id, nullif(c.household, '') AS home
           FROM involved CROSS JOIN identity i USING (id)
                LEFT JOIN customer c ON c.id = i.customer_id""",
    ).set_index("id")
    sales = credited(sales, pd.Series(ranks, contacts, float), people).astype(_SALE_TYPES)
    sales[["amount", "discount"]] /= MINOR
    return sales
