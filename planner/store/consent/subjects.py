"""What an answer can be about, and telling when two subjects are the same."""

import hashlib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from sqlmodel import Session

from planner.domain.matching.homes import Home, Homes
from planner.domain.matching.keys import folded, name_key, same_name
from planner.store.db.sql import driver

Item = TypeVar("Item")

DOOR_DIGITS = 4
"""Of its door's digest, a sealed home shows enough to skip most others, too little to tell it."""
_ANY_UNIT = "*"


class About(StrEnum):
    PERSON = "person"
    """`source:ref`."""
    ID = "id"
    """A ref in any source."""
    EMAIL = "email"
    PHONE = "phone"
    """Whoever has had the number."""
    NUMBER = "number"
    """The number alone."""
    OWN_PHONE = "own_phone"
    """`source:ref:number`. Two numbers can share a key, and a yes must not pass between them."""
    ADDRESS = "address"
    """Everybody at a home."""
    RESIDENT = "resident"
    """A name at a home."""


AT_HOME = (About.ADDRESS, About.RESIDENT)


class Subject(NamedTuple):
    kind: str
    """An `About`."""
    key: str
    salt: str = ""
    """With one it is sealed: its key is a digest, since it belongs to someone who was erased."""

    @classmethod
    def at(cls, home: Home, first_name: str = "", last_name: str = "") -> "Subject":
        name = [
            " ".join(folded(part).replace("|", " ").split()) for part in (first_name, last_name)
        ]
        if not any(name):
            return cls(About.ADDRESS, "|".join(home))
        return cls(About.RESIDENT, "|".join((*home, *name)))

    @property
    def home(self) -> Home:
        place, street, unit, *town = self.key.split("|")[:4]
        return Home(place.partition(" ")[0], street, unit, *town)

    @property
    def name(self) -> list[str]:
        return self.key.split("|")[4:]

    @property
    def family(self) -> str:
        """Subjects of one family are compared with each other."""
        return _FAMILIES.get(self.kind, self.kind)

    def sealed(self, salt: str, *, initials: bool = True) -> set["Subject"]:
        """A digest cannot be compared loosely, so a home has one for each likely spelling."""
        if self.salt:
            return {self}
        if self.kind not in AT_HOME:
            return {Subject(self.kind, digest(self.key, salt), salt)}
        home, name = self.home, _name_key(self)
        # An initial stands for any first name, and a first name is known by its initial.
        initial = _initial(name)
        names = {name, f"{initial}." if initial == name != "" else initial} if initials else {name}
        places = {home.place, f"in {home.town}"}
        spellings = product(places, home.likely_streets(), {home.unit, _ANY_UNIT}, names)
        return {Subject(self.kind, _sealed_home(home, s, salt), salt) for s in spellings}


_FAMILIES: dict[str, str] = {About.NUMBER: About.PHONE, About.RESIDENT: About.ADDRESS}


def digest(key: str, salt: str) -> str:
    return hashlib.blake2b((salt + key).encode(), digest_size=16).hexdigest()


def add_digest(db: Session) -> None:
    """Let SQL call `digest`."""
    driver(db).create_function("digest", 2, digest, deterministic=True)


class Index(Generic[Item]):
    """Things filed by subject."""

    def __init__(self, entries: Iterable[tuple[Subject, Item]] = ()) -> None:
        self.keys: dict[tuple[str, str], dict[str, list[Item]]] = {}
        """By family and salt, then by key."""
        self.homes: Homes[tuple[Subject, Item]] = Homes()
        self.doors: dict[str, set[str]] = {}
        """By salt."""
        for subject, item in entries:
            self.add(subject, item)

    def add(self, subject: Subject, item: Item) -> None:
        if subject.kind in AT_HOME and not subject.salt:
            home = subject.home
            self.homes.add(home, (subject, item))
            self.doors.setdefault("", set()).add(home.door)
            return
        if subject.kind in AT_HOME:
            self.doors.setdefault(subject.salt, set()).add(subject.key[:DOOR_DIGITS])
        filed = self.keys.setdefault((subject.family, subject.salt), {})
        filed.setdefault(subject.key, []).append(item)

    def find(self, held: Subject) -> Iterator[Item]:
        """What is about a detail that somebody holds. It may give an item more than once."""
        at_home = held.kind in AT_HOME
        if at_home and "" in self.doors:
            for subject, item in self.homes.find(held.home):
                if subject.kind == About.ADDRESS or _namesakes(subject.name, held.name):
                    yield item
        for (family, salt), filed in self.keys.items():
            if family != held.family:
                continue
            if at_home:
                for key in self._sealed_spellings(held, salt):
                    yield from filed.get(key, ())
            else:
                yield from filed.get(digest(held.key, salt) if salt else held.key, ())

    def _sealed_spellings(self, held: Subject, salt: str) -> Iterator[str]:
        home = held.home
        if digest(home.door, salt)[:DOOR_DIGITS] in self.doors[salt]:
            places = {home.place, home.town, f"in {home.place}"}
            names = {_name_key(held), f"{_initial(_name_key(held))}.", ""}
            units = {home.unit or _ANY_UNIT, ""}
            for spelling in product(places, home.streets(), units, names):
                yield _sealed_home(home, spelling, salt)


def _namesakes(one: list[str], other: list[str]) -> bool:
    return bool(other) and ("".join(one) == "".join(other) or same_name(*one, *other))


def _name_key(subject: Subject) -> str:
    return (name_key(*subject.name) or "".join(subject.name)) if subject.name else ""


def _initial(name: str) -> str:
    given, _, family = name.partition(" ")
    return f"{given[0]} {family}" if family else name


def _sealed_home(home: Home, spelling: Iterable[str], salt: str) -> str:
    return digest(home.door, salt)[:DOOR_DIGITS] + digest("|".join(spelling), salt)
