"""Who has ordered each product, and whether they kept it."""

from datetime import date

import pandas as pd
from sqlmodel import Session

from planner.common.units import day_number
from planner.store.db import bulk
from planner.store.db.sql import run
from planner.store.sales.ledger import LEDGER

_RETURN_DAYS = 60

_LINES = """order_line l JOIN orders o ON o.id = l.order_id
            AND o.replaced_by IS NULL AND o.day <= :as_of AND l.product != ''"""

# A refund names no product. It is taken for the return of a line with its very amount, in its own
# order or else in the customer's recent ones, provided that only one product fits.
_SENT_BACK = f"""
    SELECT max(l.id) FROM (
        SELECT id, order_id, amount FROM refund WHERE order_id IS NOT NULL AND day <= :as_of
        UNION ALL
        SELECT f.id, o.id, f.amount FROM refund f JOIN orders o ON o.identity_id = f.identity_id
        WHERE f.order_id IS NULL AND f.day <= :as_of AND o.replaced_by IS NULL
          AND o.day BETWEEN f.day - {_RETURN_DAYS} AND f.day
    ) f CROSS JOIN order_line l ON l.order_id = f.order_id AND +l.amount = f.amount
    GROUP BY f.id HAVING count(DISTINCT l.product) = 1
"""


def ownership(db: Session, as_of: date) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The products, as last described, and a row for each that a customer has ordered.

    The first has `code`, `name`, `category` and `brand`. The second has `customer` (for a guest,
    minus the order's key), `product` (a position in the first), `first_day` and `kept_day` (the
    last on which they bought and kept it, or -1). What has only ever been given away is in neither.
    """
    day = day_number(as_of)
    run(db, "DROP TABLE IF EXISTS temp.shelf")
    run(db, "CREATE TEMP TABLE shelf (id INTEGER PRIMARY KEY, code TEXT UNIQUE, line INTEGER)")
    # The latest line that has a name: the three sort keys share one number, so that max finds it.
    run(
        db,
        f"""INSERT INTO shelf (code, line)
            SELECT l.product, max((l.name != '') << 60 | max(o.day, 0) << 36 | l.id) % (1 << 36)
            FROM {_LINES} GROUP BY l.product HAVING max(l.amount) > 0 ORDER BY l.product""",
        as_of=day,
    )
    products = bulk.read(
        db,
        """SELECT code, name, category, brand FROM shelf s JOIN order_line l ON l.id = s.line
           ORDER BY s.id""",
    )
    bought = bulk.read(
        db,
        f"""{LEDGER} SELECT coalesce(i.customer_id, -o.id) AS customer, s.id - 1 AS product,
                   min(o.day) AS first_day,
                   max(iif(o.id IN (SELECT order_id FROM ledger WHERE purchase)
                           AND l.id NOT IN ({_SENT_BACK}), o.day, -1)) AS kept_day
            FROM {_LINES} JOIN shelf s ON s.code = l.product
                          LEFT JOIN identity i ON i.id = o.identity_id
            WHERE NOT coalesce(i.erased, 0) GROUP BY 1, 2""",
        as_of=day,
    )
    return products.astype(str), bought.astype("int64")


def known_by(db: Session, as_of: date) -> "pd.Series[str]":
    """By customer key, the ids of those on a customer list or with an order by then."""
    rows = bulk.read(
        db,
        """SELECT id, label FROM customer c WHERE listed OR first_day <= :as_of OR EXISTS (
               SELECT 1 FROM identity i JOIN orders o ON o.identity_id = i.id
               WHERE i.customer_id = c.id AND o.day <= :as_of AND o.replaced_by IS NULL)
           ORDER BY label""",
        as_of=day_number(as_of),
    )
    return rows.astype({"id": "int64", "label": "str"}).set_index("id")["label"]
