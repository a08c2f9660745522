"""The customer book, derived from identities, profiles and the ledger."""

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.common.arrays import Ints
from planner.common.progress import Progress, part, silent
from planner.common.units import MINOR
from planner.domain.matching.keys import folded
from planner.domain.person import DETAIL_FIELDS
from planner.store.customers import placeholders, profiles
from planner.store.db import bulk
from planner.store.db.sql import driver, run
from planner.store.sales import ledger
from planner.store.tables.people import EMAIL_SOURCE, HAND_SOURCE, IS_DERIVED, Details

_SEARCHED = ("first_name", "last_name", "company", "email", "label", "city", "postcode", "phone")
_STEP = "Updating the customer book"
_AT_ONCE = 100_000


def rebuild(db: Session, entries: ledger.Entries, progress: Progress = silent) -> None:
    """Bring the customers of the identities in the temporary table `touched` up to date.

    `entries` holds at least all of theirs.
    """
    # An undo leaves ids in `touched` that are gone.
    identities = bulk.ids(db, "SELECT id FROM touched CROSS JOIN identity USING (id)")
    customer_of = ledger.customer_keys(db)
    keys = identities[customer_of[identities] == identities]
    book = _totals(keys, customer_of[entries.identity], entries)
    book["profile"] = profiles.stage_details(db, keys, customer_of, part(progress, 0.1, 0.4), _STEP)
    bulk.stage(db, "totals", book)
    _stage_labels(db)
    _stage_tags(db)
    driver(db).create_function("searchable", 1, lambda words: folded(words.rstrip()))
    with bulk.indexed_afterwards(db, "customer", len(keys)):
        run(db, "DELETE FROM customer WHERE id IN touched")
        for start in range(0, len(keys), _AT_ONCE):
            progress(_STEP, 0.5 + 0.4 * start / len(keys))
            some = keys[start : start + _AT_ONCE]
            run(db, _insertion(), first=int(some[0]), last=int(some[-1]))


def _insertion() -> str:
    values = {
        name: f"coalesce(b.{name}, p.{name}, {field.default!r})"
        for name, field in Details.model_fields.items()
    }
    for name in placeholders.DETAILS:
        values[name] = f"iif({values[name]} IN placeholder, '', {values[name]})"
    values |= {"id": "i.id", "label": "coalesce(l.label, i.ref)"}
    values |= {name: f"t.{name}" for name in ("orders", "sales")}
    values |= {name: f"iif(t.orders, t.{name}, NULL)" for name in ("first_day", "last_day")}
    words = " || ".join(f"coalesce(nullif({values[name]}, '') || ' ', '')" for name in _SEARCHED)
    values["search_text"] = f"searchable({words} || coalesce(g.tags, ''))"
    return f"""INSERT INTO customer ({", ".join(values)}) SELECT {", ".join(values.values())}
               FROM totals t CROSS JOIN identity i ON i.id = t.position
                    LEFT JOIN profile p ON p.id = t.profile
                    LEFT JOIN best_details b ON b.position = i.id
                    LEFT JOIN labels l ON l.position = i.id
                    LEFT JOIN tag_lists g ON g.position = i.id
               WHERE t.position BETWEEN :first AND :last"""


def _totals(keys: Ints, customer: Ints, entries: ledger.Entries) -> pd.DataFrame:
    size = max(keys.max(initial=0), customer.max(initial=0)) + 1
    buyer, day = customer[entries.purchase], entries.day[entries.purchase]
    sales = np.zeros(size, np.int64)
    first, last = np.full(size, ledger.FOREVER), np.full(size, -ledger.FOREVER)
    np.add.at(sales, customer, entries.amount)
    np.minimum.at(first, buyer, day)
    np.maximum.at(last, buyer, day)
    orders = np.bincount(buyer, minlength=size)
    totals = {"orders": orders, "sales": sales, "first_day": first, "last_day": last}
    return pd.DataFrame({name: figures[keys] for name, figures in totals.items()}, keys)


def _stage_labels(db: Session) -> None:
    """The shop's own id, with its source in front where another customer has it too.

    Left out are those with a single id that nobody else has, which is their label as it stands.
    """
    ids = bulk.read(
        db,
        f"""SELECT customer_id AS id, source, ref FROM identity WHERE customer_id IN (
               SELECT customer_id FROM touched CROSS JOIN identity i USING (id)
               WHERE customer_id != id
                  OR EXISTS (SELECT 1 FROM identity j WHERE j.ref = i.ref AND j.id != i.id))
           ORDER BY customer_id, {IS_DERIVED}, source = :hand, source = :email, source, ref""",
        hand=HAND_SOURCE,
        email=EMAIL_SOURCE,
    ).drop_duplicates("id")
    clashing = ids["ref"].duplicated(keep=False)
    ids.loc[clashing, "ref"] = ids["source"][clashing] + ":" + ids["ref"][clashing]
    bulk.stage(db, "labels", ids.set_index("id")["ref"].to_frame("label"))


def _stage_tags(db: Session) -> None:
    tags = bulk.read(
        db,
        """SELECT i.customer_id, group_concat(t.tag, ' ') AS tags
           FROM tag t CROSS JOIN identity i ON i.id = t.identity_id
           WHERE +t.identity_id IN touched GROUP BY i.customer_id""",
    )
    bulk.stage(db, "tag_lists", tags.set_index("customer_id"))


def everyone(db: Session) -> pd.DataFrame:
    """The whole book by customer key, with `sales` in major units and an ISO `last_order`."""
    return bulk.read(
        db,
        f"""SELECT id, label, {", ".join(DETAIL_FIELDS)}, attributes, orders,
                   sales / {MINOR}.0 AS sales,
                   coalesce(date(last_day * 86400, 'unixepoch'), '') AS last_order,
                   (SELECT coalesce(group_concat(tag, ', '), '') FROM tag JOIN identity i
                    ON i.id = identity_id WHERE i.customer_id = customer.id) AS tags
            FROM customer ORDER BY label""",
    ).set_index("id")


def labels(db: Session) -> "pd.Series[str]":
    """The shop's own id, by customer key."""
    (keys,), (own,) = bulk.columns(db, "SELECT id, label FROM customer", "id", "label")
    return pd.Series(own, pd.Index(keys, name="id"), str, "label")
