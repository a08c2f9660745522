"""Sales that are stored, and that a file now gives under other keys."""

import pandas as pd
from sqlmodel import Session

from planner.store import frames
from planner.store.sql import id_table, run, scalar, text_table
from planner.store.tables.shop import Import

_SAME_FILE = """SELECT id FROM imports
                WHERE digest = :digest AND digest != '' AND id < :id AND NOT undone
                  AND (batch < :batch AND instr(file_name, '/') = 0 OR file_name = :name)"""


def replace_earlier_reading(
    db: Session, origin: Import, orders: pd.DataFrame, refunds: pd.DataFrame
) -> set[int]:
    """Retire what these would double. Returns the identities that it was of, with 0 for nobody."""
    id_table(db, "misread", ())
    same = {
        "digest": origin.digest,
        "id": origin.id,
        "batch": origin.batch,
        "name": origin.file_name,
    }
    id_table(db, "same_file", (id_ for (id_,) in run(db, _SAME_FILE, **same)))
    changed: set[int] = set()
    if scalar(db, "SELECT count(*) FROM same_file"):
        changed = _note_the_rest_of_the_file(db, origin, orders, refunds)
    if scalar(db, "SELECT EXISTS (SELECT 1 FROM orders WHERE ref >= '~')"):
        _note_those_now_numbered(db, origin, orders)
    run(db, "UPDATE orders SET replaced_by = :id WHERE id IN misread", id=origin.id)
    buyers = run(db, "SELECT coalesce(identity_id, 0) FROM orders WHERE id IN misread")
    return changed | {buyer for (buyer,) in buyers}


def _note_the_rest_of_the_file(
    db: Session, origin: Import, orders: pd.DataFrame, refunds: pd.DataFrame
) -> set[int]:
    """The very same file, read in another way, takes the place of its earlier reading."""
    frames.stage(db, "reread", orders[["ref", "day"]])
    run(
        db,
        """INSERT INTO misread SELECT id FROM orders
           WHERE import_id IN same_file AND replaced_by IS NULL AND id NOT IN (
               SELECT o.id FROM reread CROSS JOIN orders o USING (ref, day) WHERE source = :source)""",
        source=origin.source,
    )
    text_table(db, "reread_refunds", refunds["ref"].tolist())
    gone = "import_id IN same_file AND NOT (source = :source AND ref IN reread_refunds)"
    owners = f"""SELECT coalesce((SELECT identity_id FROM orders WHERE id = order_id), identity_id, 0)
                 FROM refund WHERE {gone}"""
    buyers = {buyer for (buyer,) in run(db, owners, source=origin.source)}
    if buyers:
        run(db, f"DELETE FROM refund WHERE {gone}", source=origin.source)
        origin.kept_for = "the correction of its earlier reading"
    return buyers


def _note_those_now_numbered(db: Session, origin: Import, orders: pd.DataFrame) -> None:
    """A customer's day without order numbers gives way to the same sum with them."""
    numbered = orders[(orders["identity_id"] > 0) & ~orders["ref"].str.startswith("~")]
    days = numbered.groupby(["identity_id", "day"], as_index=False)[["amount"]].sum()
    frames.stage(db, "numbered", days)
    theirs = """o.identity_id = n.identity_id AND o.day = n.day AND +o.source = :source
                AND +o.ref >= '~' AND o.replaced_by IS NULL"""
    run(
        db,
        f"""INSERT OR IGNORE INTO misread SELECT o.id FROM numbered n CROSS JOIN orders o ON {theirs}
            WHERE n.amount = (SELECT sum(amount) FROM orders o WHERE {theirs})""",
        source=origin.source,
    )
