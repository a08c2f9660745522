"""Knowing an order or a refund again when it has no id."""

from collections.abc import Iterable, Mapping

import pandas as pd
from sqlmodel import Session

from planner.common.arrays import Flags, Ints
from planner.store import columns
from planner.store.sql import run, text_table
from planner.store.tables.people import EMAIL_SOURCE

Former = Mapping[int, Ints]
"""By an identity under which other people's rows may have been stored, theirs (0 for nobody)."""


def former_buyers(db: Session, placeholders: Iterable[str]) -> Former:
    """Where these e-mail addresses have been taken for a person."""
    text_table(db, "sought", placeholders)
    lumps = "SELECT id, ref FROM identity WHERE ref IN sought AND source = :email"
    theirs = "SELECT identity_id AS id FROM profile WHERE email = :email UNION SELECT 0"
    return {
        lump: columns.ids(db, theirs, email=email)
        for lump, email in run(db, lumps, email=EMAIL_SOURCE).fetchall()
    }


def row_keys(
    db: Session, table: str, source: str, rows: pd.DataFrame, former: Former, *more: str
) -> "pd.Series[str]":
    """A row that is stored under a former buyer keeps its key, so that it is not doubled."""

    def stored(keys: "pd.Series[str]") -> Flags:
        text_table(db, "sought", keys.tolist())
        query = f"SELECT ref FROM {table} WHERE ref IN sought AND source = :source"
        return keys.isin([ref for (ref,) in run(db, query, source=source)]).to_numpy()

    keys = _keys(rows, *more)
    for buyer, identities in former.items():
        suspects = rows[rows["identity_id"].isin(identities)]
        suspects = suspects[~stored(keys[suspects.index])]
        earlier = _keys(suspects.assign(identity_id=buyer), *more)
        keys.update(earlier[stored(earlier)])
    return keys


def _keys(rows: pd.DataFrame, *more: str) -> "pd.Series[str]":
    """Keys that are equal for the same row of two exports, and differ for twins within one."""
    facts = rows[[*more, "identity_id", "day", "amount"]]
    twins = facts[pd.util.hash_pandas_object(facts, index=False).duplicated(keep=False)]
    turn = twins.groupby(list(facts), sort=False).cumcount().reindex(rows.index, fill_value=0)
    parts = [*(column.tolist() for _, column in facts.items()), turn.tolist()]
    keys = map(("~%s" * len(parts)).__mod__, zip(*parts, strict=True))
    return pd.Series(list(keys), index=rows.index, dtype=str)
