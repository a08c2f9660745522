"""Storing the orders and refunds of an imported file."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sqlmodel import Session, col, func, select

from planner.common.progress import Progress, part
from planner.store.db import bulk
from planner.store.db.sql import highest, id_table, run, scalar
from planner.store.importing import other_readings
from planner.store.importing.row_keys import Former, row_keys
from planner.store.sales.ledger import FOREVER, LEDGER, tie_refunds
from planner.store.tables.sales import Order
from planner.store.tables.shop import Import

_FACTS = ("identity_id", "day", "amount", "total", "discount", "code", "refunded", "cancelled")

_PRODUCT_FACTS = ("product", "name", "category", "brand")
# Order numbers can restart, so a number alone does not make two orders the same one.
_SAME_ORDER_DAYS = 32
_SAME_ORDER = f"""o.ref = incoming.ref AND o.source IN (:source, :former)
    AND o.replaced_by IS NULL AND (o.day = incoming.day
    OR o.identity_id IS incoming.identity_id AND abs(o.day - incoming.day) < {_SAME_ORDER_DAYS})"""


@dataclass(frozen=True)
class StoredSales:
    first_id: int
    updated: int
    changed: bool
    touched: set[int]
    """The identities whose totals may have changed."""
    refs: "pd.Series[str]"
    """Of all the file's orders."""


def store_sales(
    db: Session,
    origin: Import,
    orders: pd.DataFrame,
    lines: pd.DataFrame,
    refunds: pd.DataFrame,
    former: Former,
    progress: Progress,
) -> StoredSales:
    """The frames are as in `ParsedFile`, with `identity_id` (0 for nobody) for `person`."""
    first_id = highest(db, Order.id) + 1
    orders = orders.assign(ref=_order_refs(db, origin, orders, former))
    keys = row_keys(db, "refund", origin.source, refunds, former, "order_ref")
    refunds = refunds.assign(ref=keys)
    erased = bulk.ids(db, "SELECT id FROM identity WHERE erased")
    orders.loc[orders["identity_id"].isin(erased), "code"] = ""
    refs = orders["ref"]
    _stage_overlap(db, origin, orders, part(progress, 0, 0.1))
    _settle_overlap(db, origin, lines)
    new = ~orders.index.isin(bulk.ids(db, "SELECT id FROM dropped"))
    retired = other_readings.retire_the_same_file(db, origin, orders, refunds)
    other_readings.retire_unnumbered(db, origin, orders, new)
    orders = orders[new]
    rows = orders.assign(
        id=orders.index + first_id,
        identity_id=_or_null(orders["identity_id"]),
        source=origin.source,
        import_id=origin.id,
        confirmed_by=origin.id,
        repeats=False,
    )
    with bulk.indexed_afterwards(db, "orders", len(rows)):
        bulk.insert(db, "orders", rows, part(progress, 0.1, 0.6), "Saving orders")
    lines = lines[lines["order"].isin(orders.index)] if len(lines) else lines
    lines = lines.assign(order_id=lines["order"] + first_id).drop(columns="order")
    bulk.insert(db, "order_line", lines, part(progress, 0.7, 0.9), "Saving products")
    other_readings.keep_lines(db, first_id)
    new_refunds = _add_refunds(db, origin, refunds)
    tie_refunds(db)
    updated, touched = _account(db, origin, first_id, orders)
    changed = bool(new_refunds or len(orders) or retired)
    return StoredSales(first_id, updated, changed, touched | retired.union(*former) - {0}, refs)


def count_added(db: Session, stored: StoredSales) -> int:
    """How many of the orders just stored are new, and count as sales."""
    added = scalar(
        db,
        f"""{LEDGER} SELECT count(*) FROM ledger WHERE purchase AND order_id >= :first
                AND order_id - :first NOT IN (SELECT position FROM incoming WHERE known)""",
        as_of=FOREVER,
        first=stored.first_id,
    )
    return int(added)


def _or_null(identity: "pd.Series[int]") -> "pd.Series[Any]":
    return identity if identity.all() else identity.astype(object).where(identity > 0, None)


def _stage_overlap(db: Session, origin: Import, orders: pd.DataFrame, progress: Progress) -> None:
    """Put those orders in `incoming` that an earlier file of the source could have held."""
    ours = col(Import.source).in_(other_readings.sources_of(origin).values())
    earlier = ours, Import.kind == "orders", Import.id < origin.id
    reach: int | None = db.exec(select(func.max(Import.reach)).where(*earlier)).one()
    near = orders[:0] if reach is None else orders[orders["day"] < reach + _SAME_ORDER_DAYS]
    bulk.stage(db, "incoming", near.assign(known=0, unchanged=False), progress, "Checking orders")
    run(db, "UPDATE incoming SET identity_id = NULL WHERE identity_id = 0")


def _order_refs(
    db: Session, origin: Import, orders: pd.DataFrame, former: Former
) -> "pd.Series[str]":
    unnumbered = orders["ref"] == ""
    if not unnumbered.any():
        return orders["ref"]
    keys = row_keys(db, "orders", origin.source, orders[unnumbered], former)
    return orders["ref"].mask(unnumbered, keys)


def _settle_overlap(db: Session, origin: Import, lines: pd.DataFrame) -> None:
    """Leave in `incoming` only new orders and winning new versions, and retire the losers.

    The positions of the rest go in `dropped`.
    """
    id_table(db, "dropped", ())
    run(db, "INSERT INTO dropped SELECT position FROM incoming")
    run(
        db,
        f"""UPDATE incoming SET known = coalesce(
                (SELECT max(o.id) FROM orders o WHERE {_SAME_ORDER}), 0)""",
        **other_readings.sources_of(origin),
    )
    other_readings.spare_the_itemised(db, lines)
    run(
        db,
        """DELETE FROM incoming WHERE position NOT IN first_lines AND :reach < (
               SELECT m.reach FROM orders o JOIN imports m ON m.id = o.confirmed_by
               WHERE o.id = incoming.known)""",
        reach=origin.reach,
    )
    same = " AND ".join(f"o.{fact} IS incoming.{fact}" for fact in _FACTS)
    run(
        db,
        f"""UPDATE incoming SET unchanged = 1
            WHERE EXISTS (SELECT 1 FROM orders o WHERE o.id = incoming.known AND {same})""",
    )
    _compare_lines(db, lines)
    run(
        db,
        """UPDATE orders SET confirmed_by = :origin
           WHERE id IN (SELECT known FROM incoming WHERE unchanged)
             AND :reach > (SELECT reach FROM imports WHERE id = orders.confirmed_by)""",
        origin=origin.id,
        reach=origin.reach,
    )
    run(db, "DELETE FROM incoming WHERE unchanged")
    run(
        db,
        "UPDATE orders SET replaced_by = :origin WHERE id IN (SELECT known FROM incoming)",
        origin=origin.id,
    )
    run(db, "DELETE FROM dropped WHERE id IN (SELECT position FROM incoming)")


def _compare_lines(db: Session, lines: pd.DataFrame) -> None:
    """An order has changed too if the file now says more, or something else, of its products."""
    unchanged = bulk.ids(db, "SELECT position AS id FROM incoming WHERE unchanged")
    bulk.stage(
        db, "itemised", lines[lines["order"].isin(unchanged)].rename(columns={"order": "owner"})
    )
    agrees = " AND ".join(f"n.{name} IN ('', l.{name})" for name in _PRODUCT_FACTS)
    run(
        db,
        f"""UPDATE incoming SET unchanged = 0 WHERE position IN (
                SELECT owner FROM itemised n JOIN incoming i ON i.position = n.owner
                WHERE NOT EXISTS (
                    SELECT 1 FROM order_line l WHERE l.order_id = i.known AND {agrees}))""",
    )


def _add_refunds(db: Session, origin: Import, refunds: pd.DataFrame) -> int:
    bulk.stage(db, "returns", refunds)
    other_readings.drop_refunds_split_otherwise(db, origin)
    return run(
        db,
        """INSERT INTO refund (source, ref, order_ref, identity_id, day, amount, import_id)
           SELECT :source, ref, order_ref, nullif(identity_id, 0), day, amount, :origin
           FROM returns WHERE true
           ON CONFLICT (ref, source) DO UPDATE SET identity_id = excluded.identity_id
           WHERE identity_id IS NOT excluded.identity_id""",
        source=origin.source,
        origin=origin.id,
    ).rowcount


def _account(
    db: Session, origin: Import, first_id: int, orders: pd.DataFrame
) -> tuple[int, set[int]]:
    """How many orders were updated, and the identities that were touched."""
    updated = scalar(
        db,
        """SELECT count(*) FROM (
               SELECT known FROM incoming WHERE known
               UNION SELECT order_id FROM refund WHERE import_id = :origin AND order_id < :first
           )""",
        origin=origin.id,
        first=first_id,
    )
    touched = run(
        db,
        """SELECT identity_id FROM orders WHERE id IN (
               SELECT known FROM incoming WHERE known
               UNION SELECT order_id FROM refund WHERE import_id = :origin)
           UNION SELECT identity_id FROM refund WHERE import_id = :origin""",
        origin=origin.id,
    )
    buyers = np.flatnonzero(np.bincount(orders["identity_id"])).tolist()
    identities = {id_ for (id_,) in touched}.union(buyers) - {0, None}
    return updated, identities
