"""Knowing an erased person again, from salted digests of what told them apart."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator, Mapping

import pandas as pd
from sqlmodel import Session, select

from planner.domain.matching.keys import plain
from planner.domain.person import DETAIL_FIELDS, full_name
from planner.store.db.sql import driver, run
from planner.store.tables.people import Erased

MARKED_BY = (
    "source",
    "ref",
    "email",
    "first_name",
    "last_name",
    "company",
    "household",
    "phone_key",
)


class ErasedPeople:
    """The digests of a workspace. One that was restored from another may have several salts."""

    def __init__(self, salts: Mapping[str, str]) -> None:
        """`salts` is by digest."""
        self.salts = dict(salts)
        self._distinct = sorted(set(salts.values())) or [secrets.token_hex(16)]

    @classmethod
    def of(cls, db: Session) -> "ErasedPeople":
        return cls(dict(db.exec(select(Erased.digest, Erased.salt)).all()))

    @property
    def salt(self) -> str:
        """For new digests."""
        return self._distinct[0]

    def save(self, db: Session) -> None:
        driver(db).executemany(
            "INSERT OR IGNORE INTO erased (digest, salt) VALUES (?, ?)", self.salts.items()
        )

    def add(self, people: pd.DataFrame) -> None:
        salt = self.salt
        for marks in _marks(people):
            self.salts |= {_hashed(mark, salt): salt for mark in marks if not self._digest(mark)}

    def include(self, people: pd.DataFrame) -> list[bool]:
        """For each row, which has the columns `MARKED_BY`."""
        return [any(map(self._digest, marks)) for marks in _marks(people)]

    def alias(self, source: str, ref: str) -> str:
        """What stands for an erased id."""
        return self._digest(f"id:{source}:{ref}")

    def _digest(self, mark: str) -> str:
        digests = (_hashed(mark, salt) for salt in self._distinct)
        return next((digest for digest in digests if digest in self.salts), "")


def anonymised(db: Session, people: pd.DataFrame) -> pd.DataFrame:
    """A file's people, with a column `erased`; those who were have an alias and no details.

    Somebody who is in the book stays there, even if they share an erased e-mail address.
    """
    erased, people = ErasedPeople.of(db), people.assign(erased=False)
    if not erased.salts:
        return people
    suspects = people.loc[erased.include(people)]
    # Asked for each row, where plain SQL is over twenty times as fast.
    living = "SELECT 1 FROM identity WHERE ref = :ref AND source = :source"
    gone = suspects.loc[
        [not run(db, living, source=s, ref=r).fetchone() for s, r in _ids(suspects)]
    ]
    erased.add(gone)
    erased.save(db)
    people.loc[gone.index, [*DETAIL_FIELDS, "attributes", "household", "phone_key"]] = ""
    people.loc[gone.index, "erased"] = True
    for row, (source, ref) in zip(gone.index, _ids(gone), strict=True):
        people.loc[row, "ref"] = erased.alias(source, ref)
    return people


def _ids(people: pd.DataFrame) -> Iterable[tuple[str, str]]:
    return zip(people["source"], people["ref"], strict=True)


def _marks(people: pd.DataFrame) -> Iterator[list[str]]:
    """A home or a phone is shared, so it marks a person only with a name."""
    columns = (people[column].tolist() for column in MARKED_BY)
    for source, ref, email, first, last, company, home, phone in zip(*columns, strict=True):
        name = plain(full_name(first, last, company))
        marks = (
            ref and f"id:{source}:{ref}",
            email and f"email:{email}",
            name and home and f"home:{name}:{home}",
            name and phone and f"phone:{name}:{phone}",
        )
        yield list(filter(None, marks))


def _hashed(mark: str, salt: str) -> str:
    return hashlib.blake2b(mark.encode(), key=salt.encode(), digest_size=16).hexdigest()
