"""Storing the people of an imported file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.common.matching import HOUSEHOLD_FIELDS, household_key, phone_key
from planner.common.person import DETAIL_FIELDS
from planner.store import columns, consent_log, frames, indexes, shop
from planner.store.erased import Erased, anonymised
from planner.store.profiles import PROFILE_RANK
from planner.store.sql import run, scalar
from planner.store.tables.people import EMAIL_SOURCE, Details
from planner.store.tables.shop import Import

_STATED = (*DETAIL_FIELDS, "attributes")


@dataclass(frozen=True)
class StoredPeople:
    identities: NDArray[np.int64]
    """One for each row of the file's people."""
    changed: set[int]
    """The identities that are new, or of whom the file said something new."""


def store_people(
    db: Session, origin: Import, people: pd.DataFrame, consents: pd.DataFrame, listed: bool
) -> StoredPeople:
    """`people` and `consents` are as in `ParsedFile`; people also have their latest `day`."""
    by_email = people["ref"] == ""
    people = _with_keys(people).assign(
        source=np.where(by_email, EMAIL_SOURCE, origin.source),
        ref=people["ref"].mask(by_email, people["email"]),
        listed=listed,
    )
    people = anonymised(db, people)
    last_known = scalar(db, "SELECT coalesce(max(id), 0) FROM identity")
    identities = _identify(db, origin, people, last_known)
    people["identity_id"] = identities
    living = people[~people["erased"]]
    changed = set(living.loc[living["identity_id"] > last_known, "identity_id"].tolist())
    changed |= _add_profiles(db, origin, living, listed)
    consents = consents[consents["person"].isin(living.index)]
    changed |= consent_log.log_file(db, origin, living, consents)
    return StoredPeople(identities, changed)


def store_opt_outs(
    db: Session, origin: Import, people: pd.DataFrame, consents: pd.DataFrame
) -> int:
    """They name people who may not be customers yet. Returns how many of them are news."""
    people = _with_keys(people).assign(source=origin.source, identity_id=people.index)
    erased = Erased.of(db)
    if erased.salts:
        shared = "SELECT 1 FROM profile WHERE email = :email AND email != ''"
        suspects = people.loc[erased.include(people), "email"]
        gone = [
            row for row, email in suspects.items() if not run(db, shared, email=email).fetchone()
        ]
        consents = consents[~consents["person"].isin(gone)]
    shop.outdate_drafts(db)
    return len(consent_log.log_file(db, origin, people, consents))


def _with_keys(people: pd.DataFrame) -> pd.DataFrame:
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
        frames.stage(db, "named", people[["source", "ref"]].reset_index(drop=True))
        known = "SELECT position, id FROM named CROSS JOIN identity USING (ref, source)"
        rows, found = columns.integers(db, known, "position id")
        identities[rows] = found
    refs, sources = (np.asarray(people[name].array) for name in ("ref", "source"))
    rows = np.flatnonzero(identities == 0)
    for keys in (sources, refs):
        rows = np.array(sorted(rows.tolist(), key=keys.tolist().__getitem__), np.int64)
    first = np.ones(len(rows), bool)
    first[1:] = np.logical_or(*(keys[1:] != keys[:-1] for keys in (refs[rows], sources[rows])))
    identities[rows] = last_known + np.cumsum(first)
    new, ids = people[["source", "ref", "erased"]].iloc[rows[first]], identities[rows[first]]
    frames.insert(db, "identity", new.assign(id=ids, customer_id=ids, import_id=origin.id))
    return identities


def _add_profiles(db: Session, origin: Import, people: pd.DataFrame, listed: bool) -> set[int]:
    says_something = (people[list(_STATED)] != "").any(axis=1) | listed
    stated = people.loc[says_something, [*Details.model_fields, "identity_id", "day"]]
    described = columns.ids(db, "SELECT identity_id AS id FROM profile")
    stated = stated.drop(_already_said(db, stated[stated["identity_id"].isin(described)]))
    with indexes.built_afterwards(db, "profile", len(stated)):
        frames.insert(db, "profile", stated.assign(import_id=origin.id, edited=""))
    return set(stated["identity_id"].tolist())


def _already_said(db: Session, stated: pd.DataFrame) -> "pd.Index[int]":
    frames.stage(db, "stated", stated)
    same = " AND ".join(f"known.{field} = stated.{field}" for field in (*_STATED, "day"))
    repeated = f"""SELECT position AS id FROM stated WHERE EXISTS (
        SELECT 1 FROM profile known
        WHERE known.identity_id = stated.identity_id AND {same} AND (
            NOT stated.listed AND NOT known.listed OR known.id = (
                SELECT p.id FROM profile p JOIN imports m ON m.id = p.import_id
                WHERE p.identity_id = stated.identity_id AND p.listed = stated.listed
                ORDER BY {PROFILE_RANK} LIMIT 1)))"""
    return pd.Index(columns.ids(db, repeated))
