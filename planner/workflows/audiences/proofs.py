"""The shop's own addresses, which go on every list and into no statistic."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from planner.common import entry
from planner.common.entry import require
from planner.common.errors import InputError
from planner.domain.channel import Channel
from planner.domain.person import ADDRESS_FIELDS, DETAIL_FIELDS
from planner.store.audiences import proofs
from planner.store.audiences.proofs import Proof
from planner.store.db.workspace import Transaction, Workspace
from planner.store.tables.campaigns import CampaignRow
from planner.store.workspace import shop

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "COLUMNS",
    "Proof",
    "add_proof",
    "delete_proof",
    "freeze",
    "list_proofs",
    "of_campaign",
    "proof_row",
]

COLUMNS = ("Proof", "Name", "Goes to")


def list_proofs(workspace: Workspace) -> list[Proof]:
    with workspace.reading() as db:
        return proofs.every(db)


def add_proof(workspace: Workspace, details: Mapping[str, str]) -> Proof:
    tidy = {field: entry.detail(details.get(field, "")) for field in DETAIL_FIELDS}
    tidy["email"] = entry.email(tidy["email"])
    with workspace.writing() as db:
        proof = Proof(proofs.next_number(db), tidy)
        _require_usable(proof)
        for other in proofs.every(db):
            require(other.details != tidy, f"That is {other.label} already.")
        proofs.add(db, proof)
        shop.outdate_drafts(db)
        return proof


def delete_proof(workspace: Workspace, which: str) -> Proof:
    """By its label or number. Launched campaigns keep theirs."""
    with workspace.writing() as db:
        for proof in proofs.every(db):
            if which.strip().lower() in (proof.label, str(proof.number)):
                proofs.delete(db, proof)
                shop.outdate_drafts(db)
                return proof
    raise InputError(f"There is no proof address “{which}”. `planner proof list` shows them.")


def freeze(db: Transaction, campaign: CampaignRow) -> None:
    """At launch, so that each export of the list is the same."""
    for proof in proofs.every(db):
        proofs.add(db, proof, campaign.id)


def of_campaign(db: Transaction, campaign: CampaignRow, channel: Channel) -> "pd.DataFrame":
    """`label` and `DETAIL_FIELDS` of those that the channel reaches. A draft has today's."""
    import pandas as pd  # Slow to load, and keeping the list needs none of it.

    theirs = proofs.every(db, None if campaign.delivery_day is None else campaign.id)
    rows = [{"label": p.label, **p.details} for p in theirs if p.reached_by(channel)]
    return pd.DataFrame(rows, columns=["label", *DETAIL_FIELDS], dtype=str)


def proof_row(proof: Proof) -> tuple[str, str, str]:
    address = ", ".join(filter(None, (proof.details[field] for field in ADDRESS_FIELDS)))
    ways = (address, proof.details["email"], proof.details["phone"])
    return proof.label, proof.name, " · ".join(filter(None, ways))


def _require_usable(proof: Proof) -> None:
    phone = proof.details["phone"]
    require(not phone or bool(proof.phone_key), f"“{phone}” is not a phone number.")
    if any(proof.details[field] for field in ADDRESS_FIELDS):
        require(bool(proof.household), "Post needs a street address, and a town or postcode.")
        require(bool(proof.name), "Post needs a name or a company.")
    require(
        any(map(proof.reached_by, Channel)),
        "A proof needs a postal address, an e-mail address or a phone number.",
    )
