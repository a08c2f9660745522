"""Storing one imported file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.progress import Progress, part
from planner.store import book, shop
from planner.store.sql import scalar
from planner.store.tables.shop import Import
from planner.store.write_people import store_people
from planner.store.write_sales import store_sales


@dataclass(frozen=True)
class Rows:
    """The frames of an `importing.parsed.ParsedFile`."""

    people: pd.DataFrame
    consents: pd.DataFrame
    orders: pd.DataFrame
    lines: pd.DataFrame
    refunds: pd.DataFrame

    @property
    def reach(self) -> int:
        days = np.concatenate([self.orders["day"], self.refunds["day"], [0]])
        return int(days.max())


def next_batch(db: Session) -> int:
    return int(scalar(db, "SELECT coalesce(max(batch), 0) + 1 FROM imports"))


def store_file(db: Session, origin: Import, rows: Rows, progress: Progress) -> None:
    """Store the rows, and note on `origin` how many orders, or people, were added and updated."""
    db.add(origin)
    db.flush()
    listed = origin.kind == "customers"
    customers_before = shop.totals(db).customers

    progress("Matching customers", 0)
    last_order = rows.orders.groupby("person")["day"].max()
    people = rows.people.assign(day=last_order.reindex(rows.people.index, fill_value=0))
    stored = store_people(db, origin, people, rows.consents, listed)
    touched = stored.changed

    if not listed:
        identity = np.append(stored.identities, 0)  # The last place is `NOBODY`'s.

        def identified(frame: pd.DataFrame) -> pd.DataFrame:
            return frame.assign(identity_id=identity[frame["person"]]).drop(columns="person")

        sales = store_sales(
            db,
            origin,
            identified(rows.orders),
            rows.lines,
            identified(rows.refunds),
            part(progress, 0.15, 0.75),
        )
        origin.added, origin.updated = sales.added, sales.updated
        touched = touched | sales.touched
        changed = bool(touched or sales.added or sales.updated or sales.refunds)
    else:
        changed = bool(touched)

    if changed:
        book.rebuild(db, touched, part(progress, 0.75, 1))
        shop.data_changed(db)
    if listed:
        origin.added = max(shop.totals(db).customers - customers_before, 0)
        origin.updated = len(stored.changed) - origin.added
