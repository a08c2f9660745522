"""Reviews and messages. They name their writer by id or e-mail, and are linked on reading."""

import json
from collections.abc import Iterable

import pandas as pd
from sqlmodel import Session, select

from planner.common import clock
from planner.common.units import day_number
from planner.store.customers import placeholders
from planner.store.customers.erased import MARKED_BY, ErasedPeople
from planner.store.db import bulk
from planner.store.db.sql import id_table, run
from planner.store.insights import traits
from planner.store.tables.people import Identity
from planner.store.tables.shop import Import
from planner.store.workspace import shop

_SAID = ("ref", "email", "day", "text", "rating", "product")

# The id in the file's own source is surest, then the e-mail address, then the id in any source.
_WRITER = f"""coalesce(
    (SELECT customer_id FROM identity WHERE ref = f.ref AND source = m.source),
    (SELECT min(i.customer_id) FROM profile p JOIN identity i ON i.id = p.identity_id
     WHERE p.email = f.email AND {placeholders.real("f.email")}),
    (SELECT min(customer_id) FROM identity WHERE ref = f.ref))"""
_LINKED = f"""SELECT f.id, {_WRITER} AS customer, coalesce(f.day, f.recorded_day) AS day,
                     f.day IS NOT NULL AS dated, f.text, f.rating, f.product, f.mood
              FROM feedback f JOIN imports m ON m.id = f.import_id"""


def new_rows(db: Session, origin: Import, rows: pd.DataFrame) -> pd.DataFrame:
    """Less those that are stored already, and those of erased people. Twins in a file stay two."""
    erased = ErasedPeople.of(db)
    if erased.salts:
        writers = rows.reindex(columns=list(MARKED_BY), fill_value="")
        sources = {origin.source, *db.exec(select(Identity.source).distinct())}
        gone = pd.DataFrame([erased.include(writers.assign(source=s)) for s in sources]).any()
        rows = rows[~gone.to_numpy()]
    known = bulk.read(
        db, "SELECT ref, email, coalesce(day, 0) AS day, text, rating, product FROM feedback"
    )
    return rows[~_keys(rows).isin(_keys(known))]


def _keys(rows: pd.DataFrame) -> "pd.Index[str]":
    said = pd.Series(
        [str(row) for row in rows.astype({"rating": float})[list(_SAID)].itertuples(index=False)],
        dtype=str,
    )
    return pd.Index(said + said.groupby(said).cumcount().astype(str))


def save(db: Session, origin: Import, rows: pd.DataFrame) -> None:
    """`rows` also have their `mood`."""
    db.add(origin)
    db.flush()
    dated = rows.assign(day=rows["day"].where(rows["day"] != 0))
    bulk.insert(
        db, "feedback", dated.assign(import_id=origin.id, recorded_day=day_number(clock.today()))
    )
    origin.added = len(rows)
    traits.forget(db, "feedback")
    shop.outdate_drafts(db)


def linked(db: Session) -> pd.DataFrame:
    """Latest first, with the writer's `customer` key (NaN for a stranger) and name."""
    rows = bulk.read(
        db,
        f"""SELECT l.*, coalesce(nullif(trim(c.first_name || ' ' || c.last_name), ''), c.label, '')
                   AS writer, coalesce(c.label, '') AS label
            FROM ({_LINKED}) l LEFT JOIN customer c ON c.id = l.customer
            ORDER BY l.day DESC, l.id DESC""",
    )
    return rows.astype({"customer": float, "day": "int64", "dated": bool, "rating": float})


def of_person(
    db: Session, customers: Iterable[int], refs: Iterable[str], emails: Iterable[str]
) -> list[int]:
    """Theirs, and whatever came from an id or address of theirs that is no other customer's."""
    rows = run(
        db,
        f"""SELECT f.id FROM feedback f JOIN imports m ON m.id = f.import_id
            WHERE {_WRITER} IN (SELECT value FROM json_each(:customers))
               OR (f.ref = '' OR {_WRITER} IS NULL) AND (
                   f.email IN (SELECT value FROM json_each(:emails))
                   OR f.ref IN (SELECT value FROM json_each(:refs)))""",
        customers=json.dumps(list(customers)),
        refs=json.dumps(list(filter(None, refs))),
        emails=json.dumps(list(filter(None, emails))),
    )
    return [key for (key,) in rows]


def writers(db: Session, messages: Iterable[int]) -> pd.DataFrame:
    """The `source`, `ref` and `email` that these came from."""
    id_table(db, "written", messages)
    return bulk.read(
        db,
        f"""SELECT DISTINCT m.source, ref, iif({placeholders.real("email")}, email, '') AS email
            FROM feedback f JOIN imports m ON m.id = f.import_id WHERE f.id IN written""",
    )
