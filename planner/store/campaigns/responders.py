"""Storing a campaign's list of responders."""

from datetime import date

import pandas as pd
from sqlmodel import Session

from planner.common.units import MINOR, day_number
from planner.store.customers import placeholders
from planner.store.db import bulk
from planner.store.db.sql import run
from planner.store.tables.campaigns import CampaignRow, ResponderList


def identify(db: Session, row: CampaignRow, names: pd.DataFrame) -> "pd.Series[float]":
    """The identity that the first known id or e-mail address in each row names, or NaN.

    Of several, one in the campaign is preferred, and then the best ranked, whatever its group.
    """
    known = bulk.read(
        db,
        f"""WITH drawn AS (
               SELECT i.customer_id, min(k.rank) AS rank FROM contact k
               JOIN identity i ON i.id = k.identity_id WHERE campaign_id = :id GROUP BY 1
           ), name AS (
               SELECT label AS name, id, 0 AS doubt FROM customer
               UNION ALL SELECT ref, id, 1 FROM identity WHERE NOT erased
               UNION ALL SELECT source || ':' || ref, id, 1 FROM identity WHERE NOT erased
               UNION ALL SELECT email, identity_id, 2 FROM profile
                         WHERE {placeholders.real("email")})
           SELECT name, i.id FROM name JOIN identity i USING (id)
           LEFT JOIN drawn USING (customer_id) ORDER BY doubt, rank IS NULL, rank""",
        id=row.id,
    )
    identity = known.drop_duplicates("name").set_index("name")["id"].astype(float)
    found = pd.Series(float("nan"), names.index)
    for _, typed in names.items():
        found = found.fillna(typed.map(identity)).fillna(typed.str.lower().map(identity))
    return found


def save(db: Session, row: CampaignRow, responses: pd.DataFrame, today: date) -> ResponderList:
    """In place of any earlier list. The columns are `identity_id` and `amount` (NaN if unknown)."""
    forget(db, row)
    stored = responses.assign(campaign_id=row.id, amount=(responses["amount"] * MINOR).round())
    bulk.insert(db, "response", stored)
    listed = ResponderList(campaign_id=row.id, complete=False, day=day_number(today))
    db.add(listed)
    return listed


def forget(db: Session, row: CampaignRow) -> None:
    run(db, "DELETE FROM response WHERE campaign_id = :id", id=row.id)
    if listed := db.get(ResponderList, row.id):
        db.delete(listed)
        db.flush()
