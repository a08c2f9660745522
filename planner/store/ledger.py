"""What counts as a sale. This is the one place that decides it."""

from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.common.units import MINOR, day_number
from planner.store import frames
from planner.store.sql import run

FOREVER = day_number(date.max)

# A cancelled or fully refunded order drops out together with its refunds. Any other refund is a
# negative row on its own day.
LEDGER = """
    WITH returned AS (
        SELECT order_id, sum(amount) AS amount FROM refund
        WHERE order_id IS NOT NULL AND day <= :as_of GROUP BY order_id
    ), ledger AS NOT MATERIALIZED (
        SELECT o.id AS order_id, o.identity_id, o.day, o.amount - o.refunded AS amount,
               o.discount, 1 AS purchase
        FROM orders o LEFT JOIN returned r ON r.order_id = o.id
        WHERE o.replaced_by IS NULL AND o.day <= :as_of AND NOT o.cancelled AND NOT o.repeats
          AND o.refunded + coalesce(r.amount, 0) < max(o.amount, 1)
        UNION ALL
        SELECT f.order_id, coalesce(o.identity_id, f.identity_id), f.day, -f.amount, 0, 0
        FROM refund f LEFT JOIN orders o ON o.id = f.order_id
                      LEFT JOIN returned r ON r.order_id = f.order_id
        WHERE f.day <= :as_of
          AND (o.id IS NULL
               OR NOT o.cancelled AND NOT o.repeats AND o.refunded + r.amount < o.amount)
    )
"""


def tie_refunds(db: Session) -> None:
    run(
        db,
        """UPDATE refund SET order_id = (
               SELECT o.id FROM orders o
               WHERE o.ref = refund.order_ref AND o.source = refund.source
                 AND o.replaced_by IS NULL AND o.day <= refund.day
                 AND coalesce(o.identity_id = refund.identity_id, 1)
               ORDER BY o.day DESC LIMIT 1)
           WHERE order_ref != ''""",
    )


def total_each_day(db: Session) -> None:
    run(db, "DELETE FROM daily_total")
    run(
        db,
        f"""{LEDGER} INSERT INTO daily_total (day, orders, sales)
            SELECT day, sum(purchase), sum(amount) FROM ledger GROUP BY day""",
        as_of=FOREVER,
    )


def history(db: Session, as_of: date) -> tuple[pd.DataFrame, NDArray[np.int64]]:
    """Known customers' orders and returns up to a date, and the customers known by then."""
    rows = frames.read(
        db,
        f"""{LEDGER} SELECT i.customer_id AS customer, l.day, l.amount, l.discount
            FROM ledger l JOIN identity i ON i.id = l.identity_id WHERE NOT i.erased""",
        as_of=day_number(as_of),
    ).astype("int64")
    rows[["amount", "discount"]] /= MINOR
    without_orders = frames.read(
        db,
        """SELECT id FROM customer WHERE listed
           UNION ALL
           SELECT i.customer_id FROM identity i WHERE NOT i.erased AND EXISTS (
               SELECT 1 FROM orders o
               WHERE o.identity_id = i.id AND o.day <= :as_of AND o.replaced_by IS NULL)""",
        as_of=day_number(as_of),
    )
    return rows, np.union1d(rows["customer"], without_orders["id"].astype("int64"))
