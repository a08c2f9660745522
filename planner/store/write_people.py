"""Storing the people of an imported file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sqlmodel import Session

from planner.common.matching import household_key, phone_key
from planner.common.person import DETAIL_FIELDS
from planner.store import consent_log, frames, shop
from planner.store.book import PROFILE_RANK
from planner.store.erased import Erased, anonymised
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
    addresses = people[["address", "address2", "city", "postcode"]].to_numpy().tolist()
    phones = [phone and phone_key(phone) for phone in people["phone"].tolist()]
    homes = [household_key(*lines) if any(lines) else "" for lines in addresses]
    return people.assign(
        phone_key=pd.array(phones, dtype=str), household=pd.array(homes, dtype=str)
    )


def _identify(
    db: Session, origin: Import, people: pd.DataFrame, last_known: int
) -> NDArray[np.int64]:
    """New identities are numbered in order of their refs, so the file's row order is no matter."""
    frames.stage(db, "named", people[["source", "ref", "erased"]])
    run(
        db,
        """INSERT INTO identity (id, customer_id, source, ref, erased, import_id)
           SELECT id, id, source, ref, erased, :origin FROM (
               SELECT :last + row_number() OVER (ORDER BY ref, source) AS id, source, ref, erased
               FROM named n WHERE NOT EXISTS (
                   SELECT 1 FROM identity i WHERE i.ref = n.ref AND i.source = n.source)
               GROUP BY ref, source)""",
        last=last_known,
        origin=origin.id,
    )
    found = frames.read(
        db, "SELECT i.id FROM named n JOIN identity i USING (ref, source) ORDER BY n.position"
    )
    return found["id"].to_numpy(np.int64)


def _add_profiles(db: Session, origin: Import, people: pd.DataFrame, listed: bool) -> set[int]:
    columns = [*Details.model_fields, "identity_id", "day"]
    says_something = (people[list(_STATED)] != "").any(axis=1) | listed
    frames.stage(db, "stated", people.loc[says_something, columns])
    same = " AND ".join(f"known.{field} = stated.{field}" for field in (*_STATED, "day"))
    run(
        db,
        f"""DELETE FROM stated WHERE EXISTS (
                SELECT 1 FROM profile known
                WHERE known.identity_id = stated.identity_id AND {same} AND (
                    NOT stated.listed AND NOT known.listed OR known.id = (
                        SELECT p.id FROM profile p JOIN imports m ON m.id = p.import_id
                        WHERE p.identity_id = stated.identity_id AND p.listed = stated.listed
                        ORDER BY {PROFILE_RANK} LIMIT 1)))""",
    )
    names = ", ".join(columns)
    run(
        db,
        f"""INSERT INTO profile ({names}, import_id, edited)
            SELECT {names}, :origin, '' FROM stated""",
        origin=origin.id,
    )
    return {id_ for (id_,) in run(db, "SELECT identity_id FROM stated")}
