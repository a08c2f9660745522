"""Likely duplicates, and the user's word on them."""

from collections.abc import Iterator
from itertools import combinations, groupby
from operator import itemgetter

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, select

from planner.domain.matching.keys import same_name
from planner.store.consent import log
from planner.store.customers.customers import identities
from planner.store.db.sql import count_rows, highest, run
from planner.store.importing import derive
from planner.store.tables.people import Identity, Merge
from planner.store.tables.shop import Import

_SHARED = {"household": "address", "email": "e-mail address", "phone_key": "phone number"}


def likely_duplicates(db: Session) -> list[tuple[int, int, str]]:
    """Pairs of customer keys with one name, and what else they share."""
    apart = decided(db)
    found: dict[tuple[int, int], str] = {}
    for column, shared in _SHARED.items():
        for pair in _namesakes(db, column):
            found.setdefault(pair, shared)
    return [(*pair, shared) for pair, shared in found.items() if pair not in apart]


def decided(db: Session) -> set[tuple[int, int]]:
    """The pairs of customer keys, lower first, on which the user has given their word."""
    one, other = aliased(Identity), aliased(Identity)
    pairs = select(one.customer_id, other.customer_id)
    pairs = pairs.where(one.id == Merge.identity_id, other.id == Merge.other_id)
    return {(min(pair), max(pair)) for pair in db.exec(pairs)}


def _namesakes(db: Session, column: str) -> Iterator[tuple[int, int]]:
    rows = run(
        db,
        f"""SELECT {column}, id, first_name, coalesce(nullif(last_name, ''), company) FROM customer
            WHERE {column} IN (SELECT {column} FROM customer WHERE {column} != ''
                               GROUP BY {column} HAVING count(*) > 1)
            ORDER BY {column}, id""",
    )
    for _, together in groupby(rows, itemgetter(0)):
        for (_, one, *name), (_, other, *other_name) in combinations(together, 2):
            if same_name(*name, *other_name):
                yield one, other


def decide(db: Session, one: int, other: int, *, same: bool) -> None:
    latest = highest(db, Import.id)
    if same:
        log.pin(db, [one, other])  # Or the one's opt-in could free the other's address.
    db.add(Merge(identity_id=one, other_id=other, same=same, after_import=latest))
    if same:
        derive.refresh(db, [one, other])


def count(db: Session, customer: int) -> int:
    """How many of the user's merges made this customer."""
    return count_rows(db, Merge, _made(customer))


def part(db: Session, customer: int) -> None:
    db.exec(delete(Merge).where(_made(customer)))
    derive.refresh(db, [customer])


def _made(customer: int) -> ColumnElement[bool]:
    return col(Merge.same) & col(Merge.identity_id).in_(identities(customer))
