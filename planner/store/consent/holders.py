"""Who has ever had which id, e-mail address, number or home."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from sqlmodel import Session

from planner.domain.matching.homes import DOOR_LENGTH, Home, Homes
from planner.domain.matching.keys import household_key
from planner.store.consent.subjects import DOOR_DIGITS, About, Index, Subject, digest
from planner.store.customers import placeholders
from planner.store.db.sql import driver, id_table, run, text_table

PERSON = "i.source || ':' || i.ref"
"""Of an identity `i`."""
_DOOR = f"substr(household, instr(household, '|') + 1, {DOOR_LENGTH})"
_COLUMNS: dict[str, str] = {
    About.PERSON: PERSON,
    About.ID: "ref",
    About.EMAIL: "email",
    About.PHONE: "phone_key",
}


class Holder(NamedTuple):
    """A customer; or, where the user has merged several, one of those.

    What is written down for one of those must not stick to the others when they are parted.
    """

    customer: int
    subjects: set[Subject]
    composed: set[Subject]
    """Their homes under the name that a merge has given the customer."""

    @property
    def people(self) -> list[str]:
        return [subject.key for subject in self.subjects if subject.kind == About.PERSON]


def of(db: Session, customers: Iterable[int]) -> list[Holder]:
    id_table(db, "held_by", customers)
    shared = placeholders.every(db)
    rows = run(
        db,
        f"""SELECT i.id, cu.id, cu.id IN (
                       SELECT customer_id FROM merge JOIN identity j ON j.id = identity_id
                       WHERE same),
                   {PERSON}, i.ref, p.email, p.phone_key, p.household, p.address, p.address2,
                   p.city, p.postcode, p.first_name, coalesce(nullif(p.last_name, ''), p.company),
                   cu.first_name, coalesce(nullif(cu.last_name, ''), cu.company)
            FROM held_by CROSS JOIN customer cu USING (id)
                 CROSS JOIN identity i ON i.customer_id = cu.id
                 LEFT JOIN profile p ON p.identity_id = i.id""",
    )
    found: dict[int, Holder] = {}
    parts: dict[int, set[int]] = defaultdict(set)
    for identity, customer, merged, person, ref, email, phone, household, *rest in rows:
        holder = found.setdefault(identity if merged else customer, Holder(customer, set(), set()))
        holder.subjects.update((Subject(About.PERSON, person), Subject(About.ID, ref)))
        for kind, detail in ((About.EMAIL, email), (About.PHONE, phone)):
            if detail and detail not in shared:
                holder.subjects.add(Subject(kind, detail))
        if household and household not in shared:
            lines, then, now = rest[:4], rest[4:6], rest[6:]
            for home in homes_at(household, *lines):
                holder.subjects.add(Subject.at(home, *then))
                (holder.composed if merged and any(then) else holder.subjects).add(
                    Subject.at(home, *now)
                )
        if merged:
            parts[customer].add(identity)
    for identities in parts.values():
        found |= _by_email({key: found.pop(key) for key in identities})
    return list(found.values())


def _by_email(parts: dict[int, Holder]) -> dict[int, Holder]:
    """Those that an e-mail address joins stay together when a merge is undone."""
    joined: dict[int, Holder] = {}
    for key, part in parts.items():
        for other in [
            other
            for other, known in joined.items()
            if any(subject.kind == About.EMAIL for subject in known.subjects & part.subjects)
        ]:
            part.subjects.update(joined[other].subjects)
            part.composed.update(joined.pop(other).composed)
        joined[key] = part
    return joined


def homes_at(household: str, address: str, address2: str, city: str, postcode: str) -> list[Home]:
    """Where the number follows the street, the key starts with the second line's words."""
    home = Home.of(household, city)
    hidden = address2 and not address[:1].isdigit() and any(map(str.isdigit, address))
    if hidden and (key := household_key(address, "", city, postcode)):
        return [home, home._replace(street=Home.of(key).street)]
    return [home]


def candidates(db: Session, index: Index[Any]) -> set[int]:
    """Customers who may hold a subject in the index: all who do, and few who do not."""
    by_identity, by_profile = list[str](), list[str]()
    for number, ((family, salt), filed) in enumerate(index.keys.items()):
        if family not in _COLUMNS:
            continue
        column, keys = _COLUMNS[family], iter(filed)
        if family == About.PERSON and not salt:
            column, keys = "ref", _refs(filed)
        text_table(db, f"sought_{number}", keys)
        among = by_identity if family in (About.PERSON, About.ID) else by_profile
        among.append(f"{_sealed(db, column, salt)} IN sought_{number}")
    for number, (salt, doors) in enumerate(index.doors.items()):
        text_table(db, f"doors_{number}", doors)
        door = f"substr({_sealed(db, _DOOR, salt)}, 1, {DOOR_DIGITS})" if salt else _DOOR
        there = f"{door} IN doors_{number}"
        if not salt:
            lines = "household, address, address2, city, postcode"
            hidden = "address2 != '' AND address NOT GLOB '[0-9]*'"  # See `homes_at`.
            there = f"({there} OR {hidden}) AND near({lines})"
        by_profile.append(f"household != '' AND {there}")
    driver(db).create_function("near", 5, partial(_near, index.homes))
    queries = [f"SELECT customer_id FROM identity i WHERE {test}" for test in by_identity]
    if by_profile:
        holding = f"SELECT identity_id FROM profile WHERE {' OR '.join(by_profile)}"
        queries.append(f"SELECT customer_id FROM identity WHERE id IN ({holding})")
    return {customer for query in queries for (customer,) in run(db, query)}


def around(db: Session, customers: Collection[int], texts: Iterable[Subject] = ()) -> list[Holder]:
    """These customers, and all who share a detail with them or with one of the `texts`."""
    theirs = of(db, customers)
    held = {*texts, *(subject for holder in theirs for subject in holder.subjects)}
    details = Index((s, None) for s in held if s.kind not in (About.PERSON, About.ID))
    return theirs + of(db, candidates(db, details).difference(customers))


def _near(homes: Homes[Any], household: str, *lines: str) -> bool:
    if not household:  # SQLite may try a query's conditions in any order.
        return False
    home = Home.of(household, lines[2])
    if not lines[1]:
        return homes.has_door(home)
    return homes.has_door(home) or (
        homes.has_place(home) and any(map(homes.has_door, homes_at(household, *lines)))
    )


def _refs(people: Iterable[str]) -> Iterator[str]:
    """A source's name can hold a colon too."""
    for person in people:
        while person := person.partition(":")[2]:
            yield person


def _sealed(db: Session, column: str, salt: str) -> str:
    if not salt:
        return column
    function = f"sealed_{digest('', salt)}"
    driver(db).create_function(function, 1, lambda key: key and digest(key, salt))
    return f"{function}({column})"
