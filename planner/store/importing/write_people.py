"""Storing the people of an imported file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.domain.matching.keys import HOUSEHOLD_FIELDS, household_key, phone_key
from planner.domain.person import DETAIL_FIELDS
from planner.store.customers.erased import anonymised
from planner.store.customers.profiles import PROFILE_RANK
from planner.store.db import bulk
from planner.store.db.sql import highest
from planner.store.tables.people import EMAIL_SOURCE, Details, Identity
from planner.store.tables.shop import Import

_STATED = (*DETAIL_FIELDS, "attributes")


@dataclass(frozen=True)
class StoredPeople:
    identities: NDArray[np.int64]
    """One for each row of the file's people."""
    changed: set[int]
    """The identities that are new, or whose details are."""
    living: pd.DataFrame
    """The file's people who have not been erased, with their keys and `identity_id`."""
    erased: pd.DataFrame
    """The others, as the file has them. Only digests of their blocks may be stored."""


def store_people(db: Session, origin: Import, people: pd.DataFrame, listed: bool) -> StoredPeople:
    """`people` are as in `ParsedFile`, and also have their latest `day`."""
    by_email = people["ref"] == ""
    people = with_keys(people).assign(
        source=np.where(by_email, EMAIL_SOURCE, origin.source),
        ref=people["ref"].mask(by_email, people["email"]),
        listed=listed,
    )
    named, people = people, anonymised(db, people)
    last_known = highest(db, Identity.id)
    identities = _identify(db, origin, people, last_known)
    people["identity_id"] = identities
    living = people[~people["erased"]]
    changed = set(living.loc[living["identity_id"] > last_known, "identity_id"].tolist())
    changed |= _add_profiles(db, origin, living, listed)
    return StoredPeople(identities, changed, living, named[people["erased"]])


def with_keys(people: pd.DataFrame) -> pd.DataFrame:
    lines = (people[name].tolist() for name in HOUSEHOLD_FIELDS)
    homes = [household_key(*home) if any(home) else "" for home in zip(*lines, strict=True)]
    phones = [phone and phone_key(phone) for phone in people["phone"].tolist()]
    return people.assign(
        phone_key=pd.array(phones, dtype=str), household=pd.array(homes, dtype=str)
    )


def _identify(
    db: Session, origin: Import, people: pd.DataFrame, last_known: int
) -> NDArray[np.int64]:
    """New identities are numbered in order of their refs, so the file's row order is no matter."""
    identities = np.zeros(len(people), np.int64)
    if last_known:
        bulk.stage(db, "named", people[["source", "ref"]].reset_index(drop=True))
        known = "SELECT position, id FROM named CROSS JOIN identity USING (ref, source)"
        rows, found = bulk.integers(db, known, "position id")
        identities[rows] = found
    refs, sources = (np.asarray(people[name].array) for name in ("ref", "source"))
    rows = np.flatnonzero(identities == 0)
    for keys in (sources, refs):
        rows = np.array(sorted(rows.tolist(), key=keys.tolist().__getitem__), np.int64)
    first = np.ones(len(rows), bool)
    first[1:] = np.logical_or(*(keys[1:] != keys[:-1] for keys in (refs[rows], sources[rows])))
    identities[rows] = last_known + np.cumsum(first)
    new, ids = people[["source", "ref", "erased"]].iloc[rows[first]], identities[rows[first]]
    bulk.insert(db, "identity", new.assign(id=ids, customer_id=ids, import_id=origin.id))
    return identities


def _add_profiles(db: Session, origin: Import, people: pd.DataFrame, listed: bool) -> set[int]:
    says_something = (people[list(_STATED)] != "").any(axis=1) | listed
    stated = people.loc[says_something, [*Details.model_fields, "identity_id", "day"]]
    described = bulk.ids(db, "SELECT identity_id AS id FROM profile")
    stated = stated.drop(_already_said(db, stated[stated["identity_id"].isin(described)]))
    with bulk.indexed_afterwards(db, "profile", len(stated)):
        bulk.insert(db, "profile", stated.assign(import_id=origin.id, edited=""))
    return set(stated["identity_id"].tolist())


def _already_said(db: Session, stated: pd.DataFrame) -> "pd.Index[int]":
    bulk.stage(db, "stated", stated)
    same = " AND ".join(f"known.{field} = stated.{field}" for field in (*_STATED, "day"))
    repeated = f"""SELECT position AS id FROM stated WHERE EXISTS (
        SELECT 1 FROM profile known
        WHERE known.identity_id = stated.identity_id AND {same} AND (
            NOT stated.listed AND NOT known.listed OR known.id = (
                SELECT p.id FROM profile p JOIN imports m ON m.id = p.import_id
                WHERE p.identity_id = stated.identity_id AND p.listed = stated.listed
                ORDER BY {PROFILE_RANK} LIMIT 1)))"""
    return pd.Index(bulk.ids(db, repeated))
