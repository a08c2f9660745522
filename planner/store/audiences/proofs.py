"""Stored proof addresses."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlmodel import Session, col, select

from planner.domain.channel import Channel
from planner.domain.matching.keys import HOUSEHOLD_FIELDS, folded, household_key, phone_key
from planner.domain.person import NAME_FIELDS, full_name
from planner.store.db.sql import highest
from planner.store.tables.audiences import ProofRow
from planner.store.tables.people import Customer

if TYPE_CHECKING:
    import pandas as pd

_TODAYS = col(ProofRow.campaign_id).is_(None)


@dataclass(frozen=True)
class Proof:
    number: int
    details: Mapping[str, str]
    """All of `person.DETAIL_FIELDS`."""

    @property
    def label(self) -> str:
        return f"proof-{self.number}"

    @property
    def name(self) -> str:
        return full_name(*(self.details[field] for field in NAME_FIELDS))

    @property
    def household(self) -> str:
        return household_key(*(self.details[f] for f in HOUSEHOLD_FIELDS))

    @property
    def phone_key(self) -> str:
        return phone_key(self.details["phone"])

    def reached_by(self, channel: Channel) -> bool:
        """Never by another system, whose list holds only ids that it knows."""
        if channel is Channel.MAIL:
            return bool(self.household)
        if channel in (Channel.SMS, Channel.PHONE):
            return bool(self.phone_key)
        return channel is Channel.EMAIL and bool(self.details["email"])


def every(db: Session, campaign: int | None = None) -> list[Proof]:
    """Today's, or those that a campaign was launched with."""
    rows = select(ProofRow).where(ProofRow.campaign_id == campaign)
    return [_proof_of(row) for row in db.exec(rows.order_by(col(ProofRow.number)))]


def next_number(db: Session) -> int:
    """Never one that a launched list shows for another address."""
    return highest(db, ProofRow.number) + 1


def add(db: Session, proof: Proof, campaign: int | None = None) -> None:
    db.add(
        ProofRow(
            campaign_id=campaign,
            number=proof.number,
            details=json.dumps(proof.details, ensure_ascii=False),
            email=proof.details["email"],
            phone_key=proof.phone_key,
            household=proof.household,
        )
    )


def delete(db: Session, proof: Proof) -> None:
    db.delete(db.exec(select(ProofRow).where(_TODAYS, ProofRow.number == proof.number)).one())


def customers(db: Session) -> list[int]:
    """Those who would get a proof: it goes to their e-mail address, their phone or their home."""
    found: list[int] = []
    for ours, theirs in (
        (ProofRow.email, Customer.email),
        (ProofRow.phone_key, Customer.phone_key),
        (ProofRow.household, Customer.household),
    ):
        if keys := db.exec(select(ours).where(_TODAYS, ours != "")).all():
            found += db.exec(select(Customer.id).where(col(theirs).in_(keys)))
    return found


def forget(db: Session, people: Iterable["pd.Series[str]"]) -> None:
    """Delete these people's, launched ones too. A home or a phone is theirs only with a name."""
    rows = db.exec(select(ProofRow)).all()
    for person in people:
        name = folded(full_name(*(person[field] for field in NAME_FIELDS)))
        for row in rows:
            keys = ["email"]
            if folded(_proof_of(row).name) in (name, ""):
                keys += ["household", "phone_key"]
            if any(person[key] and person[key] == getattr(row, key) for key in keys):
                db.delete(row)


def _proof_of(row: ProofRow) -> Proof:
    return Proof(row.number, json.loads(row.details))


def unfreeze(db: Session, campaign: int) -> None:
    for row in db.exec(select(ProofRow).filter_by(campaign_id=campaign)).all():
        db.delete(row)
