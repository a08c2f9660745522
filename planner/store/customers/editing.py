"""The user's own changes to the book."""

from collections.abc import Iterable, Mapping, Sequence

from sqlmodel import Session, col, delete, select

from planner.common.errors import InputError
from planner.domain.matching.keys import HOUSEHOLD_FIELDS, household_key, phone_key
from planner.domain.person import DETAIL_FIELDS
from planner.store.customers.customers import identities
from planner.store.db.sql import highest, id_table, run, scalar
from planner.store.importing import derive
from planner.store.tables.people import HAND_SOURCE, Customer, Identity, Note, Profile, Tag
from planner.store.workspace import shop


def add(db: Session, details: Mapping[str, str]) -> Customer:
    key = highest(db, Identity.id) + 1
    number = shop.profile(db).last_added = max(key, shop.profile(db).last_added + 1)
    ref = f"new-{number}"
    db.add(Identity(id=key, customer_id=key, source=HAND_SOURCE, ref=ref, import_id=None))
    db.flush()
    return _state(db, key, dict.fromkeys(DETAIL_FIELDS, ""), details)


def edit(db: Session, customer: Customer, details: Mapping[str, str]) -> Customer:
    return _state(db, customer.id, customer.model_dump(include=set(DETAIL_FIELDS)), details)


def _state(
    db: Session, key: int, before: Mapping[str, str], details: Mapping[str, str]
) -> Customer:
    after = {**before, **details}
    changed = [field for field in DETAIL_FIELDS if after[field] != before[field]]
    if "email" in changed and after["email"]:
        owners = select(Customer).where(Customer.email == after["email"], Customer.id != key)
        if owner := db.exec(owners).first():
            raise InputError(
                f"{after['email']} is the address of customer {owner.label}. If they are the same "
                "person, merge the two."
            )
    if changed:
        address = (after[field] for field in HOUSEHOLD_FIELDS)
        keys = {"phone_key": phone_key(after["phone"]), "household": household_key(*address)}
        origin = {"identity_id": key, "import_id": None, "day": 0, "edited": " ".join(changed)}
        listed = {"listed": not any(before.values())}
        db.add(Profile.model_validate(after | keys | origin | listed))
    return _refreshed(db, key)


def tags(db: Session, customer: int) -> Sequence[str]:
    theirs = select(Tag.tag).where(col(Tag.identity_id).in_(identities(customer)))
    return db.exec(theirs.distinct().order_by(Tag.tag)).all()


def set_tags(db: Session, customer: Customer, tags: Iterable[str]) -> None:
    db.exec(delete(Tag).where(col(Tag.identity_id).in_(identities(customer.id))))
    db.add_all(Tag(identity_id=customer.id, tag=tag) for tag in tags)
    _refreshed(db, customer.id)


def add_tag(db: Session, customers: Sequence[int], tag: str) -> int:
    """Returns how many other customers have it."""
    id_table(db, "tagged", customers)
    holders = "SELECT customer_id FROM tag JOIN identity i ON i.id = identity_id WHERE tag = :tag"
    run(db, f"INSERT INTO tag SELECT id, :tag FROM tagged WHERE id NOT IN ({holders})", tag=tag)
    others = scalar(db, f"SELECT count(*) FROM ({holders} EXCEPT SELECT id FROM tagged)", tag=tag)
    derive.refresh(db, customers)
    return int(others)


def notes(db: Session, customer: int) -> Sequence[Note]:
    theirs = select(Note).where(col(Note.identity_id).in_(identities(customer)))
    return db.exec(theirs.order_by(col(Note.id))).all()


def add_note(db: Session, customer: Customer, text: str) -> None:
    db.add(Note(identity_id=customer.id, text=text))


def clear_notes(db: Session, customer: Customer) -> None:
    db.exec(delete(Note).where(col(Note.identity_id).in_(identities(customer.id))))


def _refreshed(db: Session, identity: int) -> Customer:
    derive.refresh(db, [identity])
    db.expunge_all()  # The book was rebuilt behind the session's back.
    return db.get_one(Customer, db.get_one(Identity, identity).customer_id)
