"""The cache of traits: what insights say of each customer, as text, as of a date."""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from sqlmodel import Session, select

from planner.common.units import day_number
from planner.store.db import frames
from planner.store.db.sql import run
from planner.store.tables.traits import TraitRun

_KEPT_DATES = 3


def find(db: Session, family: str, as_of: date) -> TraitRun | None:
    return db.exec(select(TraitRun).filter_by(family=family, as_of=day_number(as_of))).first()


def save(db: Session, family: str, as_of: date, traits: pd.DataFrame) -> None:
    """`traits` is indexed by customer key, with a column of text for each; "" says nothing."""
    saved = TraitRun(family=family, as_of=day_number(as_of))
    db.add(saved)
    run(
        db,
        """DELETE FROM trait_run WHERE id IN (
               SELECT id FROM trait_run WHERE family = :family
               ORDER BY id DESC LIMIT -1 OFFSET :kept)""",
        family=family,
        kept=_KEPT_DATES,
    )
    for name, texts in traits.items():
        said = texts[texts != ""].sort_index().rename("text").rename_axis("customer_id")
        frames.insert(db, "trait", said.reset_index().assign(run_id=saved.id, name=str(name)))


def load(db: Session, name: str, as_of: date) -> "pd.Series[str]":
    """By customer key, for those of whom it says anything."""
    rows = frames.read(
        db,
        """SELECT customer_id, text FROM trait_run r JOIN trait t ON t.run_id = r.id
           WHERE r.as_of = :as_of AND t.name = :name""",
        name=name,
        as_of=day_number(as_of),
    )
    return rows.astype({"customer_id": "int64", "text": "str"}).set_index("customer_id")["text"]


def of_customer(db: Session, customer: int, names: Iterable[str]) -> dict[str, str]:
    """As of the latest date that has been worked out."""
    query = """SELECT t.text FROM trait_run r JOIN trait t ON t.run_id = r.id
               WHERE t.name = :name AND t.customer_id = :customer AND r.as_of = (
                   SELECT max(as_of) FROM trait_run WHERE family = r.family)"""
    return {
        name: text for name in names for (text,) in run(db, query, name=name, customer=customer)
    }


def forget(db: Session, family: str) -> None:
    """Without a cascade, since an import calls it."""
    runs = "SELECT id FROM trait_run WHERE family = :family"
    run(db, f"DELETE FROM trait WHERE run_id IN ({runs})", family=family)
    run(db, f"DELETE FROM trait_run WHERE id IN ({runs})", family=family)
