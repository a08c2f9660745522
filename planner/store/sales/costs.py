"""Product costs, and the order lines that they apply to."""

from collections.abc import Collection, Iterable
from functools import cache

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.units import MINOR
from planner.domain.goods import GoodsKind
from planner.domain.product_costs import CostList, UnitCost, product_key
from planner.planning.margins import CostedSales
from planner.store.db import bulk
from planner.store.db.sql import driver, run
from planner.store.sales import ledger
from planner.store.tables.shop import Import
from planner.store.workspace import shop

_FINE = 1_000_000
"""Columns come as whole numbers, so fractions travel in millionths."""


def cost_list(db: Session) -> CostList:
    rows = run(db, f"SELECT {', '.join(UnitCost._fields)} FROM product_cost ORDER BY id")
    return CostList(map(UnitCost._make, rows))


def save(db: Session, origin: Import, rows: Collection[UnitCost]) -> None:
    """Earlier costs stay beneath these, for an undo. A file with no news stores nothing."""
    db.add(origin)
    db.flush()
    before, renamed = cost_list(db), False
    for row in {product_key(row.label): row for row in rows if row.cost is not None}.values():
        was = before.find(row.label) and before.find(row.label, row.full_name)
        if not was:
            origin.added += 1
            continue
        origin.updated += was[0].cost != row.cost
        renamed |= bool(row.name) and row.full_name not in {old.full_name for old in was}
    if origin.added or origin.updated or renamed:
        bulk.insert(db, "product_cost", pd.DataFrame(rows).assign(import_id=origin.id))
        shop.data_changed(db)


def costed_sales(
    db: Session, costs: CostList, as_of: int = ledger.FOREVER, kinds: Iterable[GoodsKind] = ()
) -> CostedSales:
    """Its items are told apart by product, and by any other `kinds` of goods.

    What was refunded counts as never sold. A refund names no line, so its order's lines share it.
    """
    texts = ["product", "name", *sorted({kind.value for kind in kinds} - {"product"})]
    seen: list[tuple[str, ...]] = []

    @cache
    def number(*item: str) -> int:
        seen.append(item)
        return len(seen) - 1

    driver(db).create_function("item_number", len(texts), number)
    order, identity, item, pieces, sales = bulk.integers(
        db,
        f"""{ledger.LEDGER}, sale AS (
                SELECT o.id, o.identity_id, 1 + 1.0 * o.discount / max(o.amount, 1) AS undiscounted,
                       {_FINE} * (1 - (o.refunded + coalesce(r.amount, 0.0)) / max(o.amount, 1))
                           AS kept
                FROM ledger l JOIN orders o ON o.id = l.order_id AND l.purchase
                     LEFT JOIN returned r ON r.order_id = o.id)
            SELECT s.id, coalesce(s.identity_id, 0) AS identity,
                   item_number({", ".join(f"n.{text}" for text in texts)}) AS item,
                   CAST(kept * n.quantity AS INTEGER) AS pieces,
                   CAST(kept * coalesce(n.gross, n.amount * undiscounted) AS INTEGER) AS sales
            FROM sale s CROSS JOIN order_line n ON n.order_id = s.id WHERE n.quantity >= 0""",
        "id identity item pieces sales",
        as_of=as_of,
    )
    found = [costs.find(code, name) for code, name, *_ in seen]
    items = pd.DataFrame(seen, columns=texts, dtype=str).assign(
        rows=pd.Series(found, dtype=object),
        cost=np.array([rows[0].cost if rows else None for rows in found], float) / MINOR,
    )
    customer = ledger.customer_keys(db)[identity]
    return CostedSales(items, item, order, customer, pieces / _FINE, sales / _FINE / MINOR)
