"""The orders' line items, and the model that sorts them into trips."""

from datetime import date

import pandas as pd
from sqlmodel import Session, delete, select

from planner.common.units import MINOR, day_number
from planner.store.db import bulk
from planner.store.sales.ledger import LEDGER
from planner.store.tables.learning import TripChoice

_ITEMISED = "EXISTS (SELECT 1 FROM order_line WHERE order_id = l.order_id)"


def lines(db: Session, as_of: date) -> pd.DataFrame:
    """`basket`, `department` and `quantity`. A refund lists no items, so it is one return."""
    return bulk.read(
        db,
        f"""{LEDGER} SELECT n.order_id AS basket, n.category AS department, n.quantity
            FROM ledger l JOIN order_line n ON n.order_id = l.order_id WHERE l.purchase
            UNION ALL
            SELECT l.order_id, '', -1 FROM ledger l JOIN orders o ON o.id = l.order_id
            WHERE l.purchase AND (o.refunded OR o.id IN (SELECT order_id FROM returned))
              AND (SELECT min(quantity) FROM order_line WHERE order_id = o.id) >= 0
            ORDER BY 1""",
        as_of=day_number(as_of),
    ).astype({"basket": "int64", "department": "str", "quantity": "float64"})


def orders(db: Session, as_of: date) -> pd.DataFrame:
    """By basket: `ref`, `customer` (0 for nobody), `day` and `amount`."""
    rows = bulk.read(
        db,
        f"""{LEDGER} SELECT l.order_id AS basket, o.ref, coalesce(i.customer_id, 0) AS customer,
                            l.day, l.amount
            FROM ledger l JOIN orders o ON o.id = l.order_id
                          LEFT JOIN identity i ON i.id = l.identity_id AND NOT i.erased
            WHERE l.purchase AND {_ITEMISED}""",
        as_of=day_number(as_of),
    ).astype(dict.fromkeys(("basket", "customer", "day", "amount"), "int64"))
    return rows.assign(amount=rows["amount"] / MINOR).set_index("basket")


def chosen_model(db: Session) -> str:
    return db.exec(select(TripChoice.model)).first() or ""


def choose_model(db: Session, name: str) -> None:
    """No name goes back to discovering."""
    db.exec(delete(TripChoice))
    if name:
        db.add(TripChoice(model=name))
