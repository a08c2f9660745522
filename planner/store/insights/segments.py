"""What segments need beyond the ledger."""

import json
from datetime import date

import pandas as pd
from sqlmodel import Session

from planner.store.audiences.facts import Facts
from planner.store.db import bulk
from planner.store.tables.campaigns import CampaignRow


def attribute_names(db: Session) -> list[str]:
    return _facts(db).attribute_names


def attribute(db: Session, name: str) -> "pd.Series[str]":
    """By customer key, for those who have it."""
    texts = _facts(db).attribute(name)
    rows = bulk.read(
        db,
        f"SELECT customer, min(text) AS text FROM ({texts.pairs}) WHERE text != '' GROUP BY 1",
        keys=json.dumps(texts.keys),
    )
    return rows.astype({"customer": "int64", "text": "str"}).set_index("customer")["text"]


def contact_gains(db: Session, row: CampaignRow) -> pd.DataFrame:
    """`customer` (0 if erased) and `gain`, without the holdout."""
    return bulk.read(
        db,
        """SELECT coalesce(i.customer_id, 0) AS customer, k.gain
           FROM contact k LEFT JOIN identity i ON i.id = k.identity_id AND NOT i.erased
           WHERE k.campaign_id = :id AND NOT k.held_out""",
        id=row.id,
    ).astype({"customer": "int64", "gain": "float64"})


def _facts(db: Session) -> Facts:
    """Attributes have no date, and are read for everybody."""
    return Facts(db, date.max, pd.Index([], dtype="int64"))
