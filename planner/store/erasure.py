"""Erasing people for good. Their orders stay, under an alias, so that totals hold."""

from collections.abc import Collection, Iterable

import pandas as pd
from sqlmodel import Session

from planner.common.matching import folded
from planner.store import feedback, frames, proofs, shop, training_rows
from planner.store.consent import SUBJECTS
from planner.store.erased import MARKED_BY, Erased
from planner.store.imports import history, keep_imports
from planner.store.sql import driver, id_table, run, scalar

_PERSONAL = ("profile", "tag", "note")


def erase(db: Session, customers: Iterable[int]) -> None:
    id_table(db, "leaving", customers)
    people = _people(db, "i.customer_id IN leaving")
    if people.empty:
        return
    erased = Erased.of(db)
    erased.add(people)
    erased.save(db)
    id_table(db, "gone", people["id"].tolist())
    id_table(db, "written", feedback.of_person(db, people["customer_id"].tolist(), people["email"]))
    run(db, "DELETE FROM feedback WHERE id IN written")
    _clear_consent(db)
    _clear_file_names(db, people)
    proofs.forget(db, (row for _, row in people.iterrows()))
    for table in _PERSONAL:
        run(db, f"DELETE FROM {table} WHERE identity_id IN gone")
    id_table(db, "learnt", training_rows.of_person(db, people["ref"], people["email"]))
    run(db, "DELETE FROM training_row WHERE id IN learnt")
    run(db, "DELETE FROM merge WHERE identity_id IN gone OR other_id IN gone")
    run(db, "UPDATE orders SET code = '' WHERE identity_id IN gone")
    # A launched campaign keeps the nameless row, or its result would be measured on other groups.
    run(db, "DELETE FROM contact WHERE identity_id IN gone AND addressee IS NULL")
    run(db, "UPDATE contact SET addressee = NULL WHERE identity_id IN gone")
    run(db, "DELETE FROM customer WHERE id IN leaving")
    ids = people[["id", "source", "ref"]].itertuples(index=False)
    driver(db).executemany(
        "UPDATE identity SET erased = 1, ref = ? WHERE id = ?",
        [(erased.alias(source, ref), id_) for id_, source, ref in ids],
    )
    keep_imports(db, "an erasure")
    shop.data_changed(db)


def erase_again(db: Session, erased: Erased, living: Collection[tuple[str, str]]) -> None:
    """In an older copy of a workspace, erase whoever has been erased since.

    `living` are today's sources and refs, which a shared e-mail address must not condemn.
    """
    if not erased.salts:
        return
    erased.save(db)
    people = _people(db, "NOT i.erased")
    found = people.loc[erased.include(people)]
    spared = [pair in living for pair in zip(found["source"], found["ref"], strict=True)]
    erase(db, found.loc[[not alive for alive in spared], "customer_id"].tolist())


def living(db: Session) -> set[tuple[str, str]]:
    return set(run(db, "SELECT source, ref FROM identity WHERE NOT erased"))


def _people(db: Session, among: str) -> pd.DataFrame:
    """A row for each profile, or for an identity that has none."""
    details = ", ".join(f"coalesce(p.{field}, '') AS {field}" for field in MARKED_BY[2:])
    return frames.read(
        db,
        f"""SELECT i.id, i.customer_id, i.source, i.ref, {details}
            FROM identity i LEFT JOIN profile p ON p.identity_id = i.id WHERE {among}""",
    )


def _clear_consent(db: Session) -> None:
    """Delete the events under their keys, except where a key is also somebody else's."""
    for kind, (subject, _) in SUBJECTS.items():
        keys = f"""SELECT {subject} AS subject
                   FROM identity i LEFT JOIN profile p ON p.identity_id = i.id"""
        theirs = f"subject_kind = :kind AND subject IN ({keys} WHERE i.id IN gone)"
        if scalar(db, f"SELECT EXISTS (SELECT 1 FROM consent WHERE {theirs})", kind=kind):
            others = f"{keys} WHERE i.id NOT IN gone AND {subject} IS NOT NULL"
            run(db, f"DELETE FROM consent WHERE {theirs} AND subject NOT IN ({others})", kind=kind)


def _clear_file_names(db: Session, people: pd.DataFrame) -> None:
    named = people[["email", "first_name", "last_name"]].to_numpy().tolist()
    telling = [words for email, *name in named for words in ([email], name) if all(words)]
    for row in history(db):
        if any(all(folded(w) in folded(row.file_name) for w in words) for words in telling):
            row.file_name = "(name erased)"
