"""The details that so many people share that they identify nobody, and are no destination."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from sqlmodel import Session, delete, select

from planner.domain.matching.placeholders import (
    MANY_NAMES,
    MANY_RECORDS,
    is_placeholder,
    is_stock_address,
)
from planner.store.db.sql import driver, id_table, run, text_table
from planner.store.tables.people import Placeholder

if TYPE_CHECKING:
    import pandas as pd

_FEW = 100_000
_NAME = "nullif(lower(first_name || last_name), '')"
_FEWEST_PROFILES = {"email": 2, "phone_key": MANY_NAMES, "household": MANY_RECORDS}
DETAILS = tuple(_FEWEST_PROFILES)
"""Those that can be one."""


def real(detail: str) -> str:
    """An SQL condition: there is such a detail, and it is no placeholder."""
    return f"({detail} != '' AND {detail} NOT IN placeholder)"


def every(db: Session) -> frozenset[str]:
    return frozenset(db.exec(select(Placeholder.detail)))


def blank_out(db: Session, details: "pd.DataFrame") -> None:
    shared = every(db)
    for name in DETAILS if shared else ():
        details[name] = details[name].mask(details[name].isin(shared), "")


def review(db: Session, identities: Collection[int] | None) -> set[int]:
    """Count anew the known ones, and the details of these identities, or of all.

    Returns the identities that have a detail which has become a placeholder, or ceased to be one.
    """
    among = "1"
    if identities is not None and len(identities) < _FEW:
        id_table(db, "reviewed", identities)
        among = "identity_id IN reviewed"
    driver(db).create_function("is_stock", 1, is_stock_address, deterministic=True)
    found = {detail for column in _FEWEST_PROFILES for detail in _crowded(db, column, among)}
    changed = found ^ every(db)
    if not changed:
        return set()
    db.exec(delete(Placeholder))
    db.add_all(Placeholder(detail=detail) for detail in found)
    text_table(db, "changed", changed)
    holding = " OR ".join(f"{column} IN changed" for column in _FEWEST_PROFILES)
    return {id_ for (id_,) in run(db, f"SELECT identity_id FROM profile WHERE {holding}")}


def _crowded(db: Session, column: str, among: str) -> list[str]:
    theirs = f"SELECT {column} FROM profile WHERE {among} UNION SELECT detail FROM placeholder"
    # Counting rows is much quicker than counting names, and leaves few details to look at.
    counts = run(
        db,
        f"""SELECT {column}, count(DISTINCT {_NAME}), count(DISTINCT identity_id) FROM profile
            WHERE {column} IN (
                SELECT {column} FROM profile
                WHERE {column} != '' AND {among if among == "1" else f"{column} IN ({theirs})"}
                GROUP BY {column} HAVING count(*) >= {_FEWEST_PROFILES[column]}
                   AND (count(*) >= {MANY_NAMES} OR is_stock({column})))
            GROUP BY {column}""",
    )
    by_name = column != "household"
    return [detail for detail, names, ids in counts if is_placeholder(detail, names * by_name, ids)]
