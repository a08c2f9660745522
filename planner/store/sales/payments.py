"""Counting a sale once when both a store and its payment processor report it."""

from collections.abc import Callable, Sequence

import pandas as pd
from sqlmodel import Session, not_

from planner.store.customers import placeholders
from planner.store.db import bulk
from planner.store.db.sql import any_row, count_rows, id_table, run
from planner.store.tables.sales import Order
from planner.store.tables.shop import Import

# A processor's day is in UTC, and a payment may be captured a little after its order.
_NEXT_DAY = (0, 1, -1)
_SOON = (*_NEXT_DAY, 2, 3)

Test = Callable[[pd.DataFrame], "pd.Series[bool]"]


def mark_repeats(db: Session) -> set[int]:
    """Set `repeats` anew. Returns the identities whose orders it changed for."""
    if not _any_payments(db):
        return set()
    orders = bulk.read(
        db,
        f"""SELECT o.id, m.payments, o.day, o.amount, o.total,
                  CASE WHEN NOT i.erased THEN i.customer_id ELSE 0 END AS customer,
                  EXISTS (SELECT 1 FROM identity j JOIN profile p ON p.identity_id = j.id
                          WHERE j.customer_id = i.customer_id
                            AND {placeholders.real("p.email")}) AS has_email
           FROM orders o JOIN imports m ON m.id = o.import_id
                         LEFT JOIN identity i ON i.id = o.identity_id
           WHERE o.replaced_by IS NULL AND NOT (m.payments AND o.cancelled)
           ORDER BY o.cancelled, o.day, o.total, o.source, o.ref""",
    ).astype("int64")
    id_table(db, "repeated", _repeats(orders))
    changed = "repeats != (id IN repeated)"
    identities = {id_ for (id_,) in run(db, f"SELECT identity_id FROM orders WHERE {changed}")}
    run(db, f"UPDATE orders SET repeats = NOT repeats WHERE {changed}")
    return identities - {None}


def _repeats(orders: pd.DataFrame) -> list[int]:
    """Pair payments with orders, one to one, surest first."""
    paid, sold = orders[orders["payments"] == 1], orders[orders["payments"] == 0]
    found: list[int] = []

    def pair(
        keys: list[str], delays: Sequence[int], payers: Test, buyers: Test, fits: Test
    ) -> None:
        nonlocal paid, sold
        for delay in delays:
            sides = (paid[payers(paid)], sold.assign(day=sold["day"] + delay)[buyers(sold)])
            on = [*keys, "day"]
            left, right = (side.assign(turn=side.groupby(on).cumcount()) for side in sides)
            pairs = left.merge(right, on=[*on, "turn"], suffixes=("", "_sold"))
            pairs = pairs[fits(pairs)]
            found.extend(pairs["id"].tolist())
            paid, sold = (
                paid[~paid["id"].isin(pairs["id"])],
                sold[~sold["id"].isin(pairs["id_sold"])],
            )

    pair(["customer", "total"], _SOON, _known, _known, _any)
    pair(["customer"], _NEXT_DAY, _known, _known, _with_tax_and_shipping)
    pair(["total"], _NEXT_DAY, _without_email, _any, _any)
    pair(["total"], _NEXT_DAY, _any, _without_email, _any)
    return found


def _any(rows: pd.DataFrame) -> "pd.Series[bool]":
    return rows["id"].notna()


def _known(rows: pd.DataFrame) -> "pd.Series[bool]":
    return rows["customer"] != 0


def _without_email(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Two sources are only linked by e-mail, so such a buyer could be anybody in the other."""
    return rows["has_email"] == 0


def _with_tax_and_shipping(pairs: pd.DataFrame) -> "pd.Series[bool]":
    """Where the store's file gives only the net amount, the payment is up to double."""
    net = pairs["amount_sold"]
    return (pairs["total_sold"] == net) & pairs["total"].between(net, 2 * net)


def repeated(db: Session) -> int:
    """How many payments are left out as repeats."""
    return count_rows(db, Order, Order.repeats) if _any_payments(db) else 0


def _any_payments(db: Session) -> bool:
    return any_row(db, Import, Import.payments, not_(Import.undone))
