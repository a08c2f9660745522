"""An audience's exclusion file, kept as salted digests and matched each time that it matters."""

import secrets
from collections.abc import Iterable

import pandas as pd
from sqlmodel import Session, col, delete, select

from planner.domain.matching.keys import HOUSEHOLD_FIELDS, household_key, phone_key
from planner.store.consent.holders import PERSON
from planner.store.consent.subjects import add_digest, digest
from planner.store.db.sql import driver, id_table, run
from planner.store.tables.audiences import AudienceRow, Exclusion

SUBJECTS = {
    "person": PERSON,
    "id": "i.ref",
    "email": "p.email",
    "phone": "p.phone_key",
    "address": "p.household",
}
"""What an entry can name, in terms of an identity `i` or one of its profiles `p`."""


def replace(db: Session, row: AudienceRow, lists: Iterable[pd.DataFrame]) -> None:
    """Each list is the `people` of a file of opt-outs."""
    db.exec(delete(Exclusion).where(col(Exclusion.audience_id) == row.id))
    row.salt, row.exclusions = secrets.token_hex(16), 0
    for people in lists:
        row.exclusions += people["line"].nunique()
        addresses = people[list(HOUSEHOLD_FIELDS)].to_numpy().tolist()
        subjects = {
            "id": people["ref"].tolist(),
            "person": [ref for ref in people["ref"].tolist() if ":" in ref],
            "email": people["email"].tolist(),
            "phone": [phone_key(phone) for phone in people["phone"].tolist() if phone],
            "address": [household_key(*lines) for lines in addresses if any(lines)],
        }
        for kind, keys in subjects.items():
            _add(db, row, kind, filter(None, keys))


def copy(db: Session, source: AudienceRow, target: AudienceRow) -> None:
    target.salt, target.exclusions = source.salt, source.exclusions
    run(
        db,
        """INSERT INTO exclusion (audience_id, subject_kind, digest)
           SELECT :target, subject_kind, digest FROM exclusion WHERE audience_id = :source""",
        source=source.id,
        target=target.id,
    )


def excluded(db: Session, row: AudienceRow, among: str = "1") -> list[int]:
    """The customers on it, under any id, e-mail, phone or address that they ever had."""
    add_digest(db)
    kinds = select(Exclusion.subject_kind).where(Exclusion.audience_id == row.id).distinct()
    found: list[int] = []
    for kind in db.exec(kinds).all():
        subject = SUBJECTS[kind]
        matches = run(
            db,
            f"""SELECT i.customer_id FROM identity i
                {"JOIN profile p ON p.identity_id = i.id" * ("p." in subject)}
                WHERE {among} AND {subject} != '' AND digest({subject}, :salt) IN (
                    SELECT digest FROM exclusion
                    WHERE audience_id = :id AND subject_kind = :kind)""",
            id=row.id,
            kind=kind,
            salt=row.salt,
        )
        found += [customer for (customer,) in matches]
    return found


def pin(db: Session, customers: Iterable[int]) -> None:
    """Tie exclusions to the person, before the detail that they hang on may be lost."""
    rows = db.exec(select(AudienceRow).where(col(AudienceRow.exclusions) > 0)).all()
    if rows:
        id_table(db, "at_risk", customers)
    for row in rows:
        id_table(db, "listed", excluded(db, row, "i.customer_id IN at_risk"))
        people = f"SELECT {PERSON} FROM identity i WHERE customer_id IN listed"
        _add(db, row, "person", [person for (person,) in run(db, people)])


def _add(db: Session, row: AudienceRow, kind: str, subjects: Iterable[str]) -> None:
    driver(db).executemany(
        "INSERT OR IGNORE INTO exclusion (audience_id, subject_kind, digest) VALUES (?, ?, ?)",
        [(row.id, kind, digest(subject, row.salt)) for subject in subjects],
    )
