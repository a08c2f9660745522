"""Storing a list of opt-outs. It names people who may not be customers yet."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sqlmodel import Session

from planner.domain.matching.homes import Home
from planner.store.consent import holders, log
from planner.store.consent.subjects import About, Index, Subject
from planner.store.customers.erased import ErasedPeople
from planner.store.importing.write_people import with_keys
from planner.store.tables.shop import Import
from planner.store.workspace import shop


def store_opt_outs(
    db: Session, origin: Import, entries: pd.DataFrame, consents: pd.DataFrame
) -> frozenset[int]:
    """Returns the lines that name no customer."""
    entries = with_keys(entries).assign(source=origin.source)
    line = entries["line"].tolist()
    listed = list(_subjects(entries))
    index = Index((subject, (row, subject)) for row, subject in listed)
    found = {
        (entry, holder.customer)
        for holder in holders.of(db, holders.candidates(db, index))
        for subject in holder.subjects
        for entry in index.find(subject)
    }
    hits = {entry for entry, _ in found}
    # An address on one line is read in several ways, and the wrong ones can hold a name.
    housed = {line[row] for row, subject in hits if subject.kind == About.ADDRESS}
    listed = [
        (row, subject)
        for row, subject in listed
        if subject.kind != About.ADDRESS or line[row] not in housed or (row, subject) in hits
    ]
    erased = ErasedPeople.of(db)
    gone = erased.include(entries) if erased.salts else np.zeros(len(entries), bool)
    listed = [
        (row, kept)
        for row, subject in listed
        for kept in (subject.sealed(erased.salt) if gone[row] else [subject])
    ]
    origin.added = len({line[row] for row in log.add(db, origin, log.of_list(listed, consents))})
    log.pin(db, {customer for _, customer in found})
    shop.outdate_drafts(db)
    return frozenset(line) - {line[row] for row, _ in hits}


def _subjects(entries: pd.DataFrame) -> Iterator[tuple[int, Subject]]:
    """A bare list says nothing of whose ids it holds, or of who else shares a detail."""
    cells = entries[["ref", "email", "phone_key", "household", "city"]].to_numpy()
    for row, (ref, email, phone, household, city) in enumerate(cells):
        details = {About.ID: ref, About.PERSON: ref * (":" in ref), About.EMAIL: email}
        for kind, key in (details | {About.PHONE: phone}).items():
            if key:
                yield row, Subject(kind, key)
        if household:
            yield row, Subject.at(Home.of(household, city))
