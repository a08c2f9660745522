"""The cache of traits: what insights say of each customer, as text, as of a date."""

from collections.abc import Iterable
from datetime import date

import pandas as pd
from sqlmodel import Session, col, delete, select

from planner.common.units import day_number
from planner.store.db import bulk
from planner.store.tables.cache import Trait, TraitRun

_KEPT_DATES = 3


def find(db: Session, family: str, as_of: date) -> TraitRun | None:
    runs = select(TraitRun).where(TraitRun.family == family, TraitRun.as_of == day_number(as_of))
    return db.exec(runs).first()


def save(db: Session, family: str, as_of: date, traits: pd.DataFrame) -> None:
    """`traits` is indexed by customer key, with a column of text for each; "" says nothing."""
    saved = TraitRun(family=family, as_of=day_number(as_of))
    db.add(saved)
    forget(db, family, kept=_KEPT_DATES)
    for name, texts in traits.items():
        said = texts[texts != ""].sort_index().rename("text").rename_axis("customer_id")
        bulk.insert(db, "trait", said.reset_index().assign(run_id=saved.id, name=str(name)))


def load(db: Session, name: str, as_of: date) -> "pd.Series[str]":
    """By customer key, for those of whom it says anything."""
    rows = bulk.read(
        db,
        """SELECT customer_id, text FROM trait_run r JOIN trait t ON t.run_id = r.id
           WHERE r.as_of = :as_of AND t.name = :name""",
        name=name,
        as_of=day_number(as_of),
    )
    return rows.astype({"customer_id": "int64", "text": "str"}).set_index("customer_id")["text"]


def of_customer(db: Session, customer: int, names: Iterable[str]) -> dict[str, str]:
    """As of the latest date that has been worked out."""
    runs = db.exec(select(TraitRun.family, TraitRun.id).order_by(col(TraitRun.as_of))).all()
    latest = col(Trait.run_id).in_(dict(runs).values()), col(Trait.name).in_(names := list(names))
    theirs = select(Trait.name, Trait.text).where(*latest, Trait.customer_id == customer)
    texts = dict(db.exec(theirs).all())
    return {name: texts[name] for name in names if name in texts}


def forget(db: Session, family: str, kept: int = 0) -> None:
    """All but the latest few runs. Without a cascade, since an import calls it."""
    runs = select(TraitRun.id).where(TraitRun.family == family).order_by(col(TraitRun.id).desc())
    old = db.exec(runs).all()[kept:]
    db.exec(delete(Trait).where(col(Trait.run_id).in_(old)))
    db.exec(delete(TraitRun).where(col(TraitRun.id).in_(old)))
