"""A few made-up people, the ways in which they are written down, and what they can say."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

CHANNELS = ("mail", "email", "sms", "phone")
ALL = "all"
YES, NO, NEVER, OUT, BOUNCED = "yes", "no", "never", "out", "bounced"
BY_HAND = "you"


class Home(NamedTuple):
    street: str
    flat: str = ""
    district: str = ""
    postcode: str = ""


class Post(NamedTuple):
    name: str
    """Blank for whoever lives there."""
    home: Home


class Details(NamedTuple):
    name: str = ""
    email: str = ""
    phone: str = ""
    home: Home | None = None

    def at(self, channel):
        if channel == "mail":
            return self.home and Post(self.name, self.home)
        return self.email if channel == "email" else self.phone

    def destinations(self):
        return {self.email, self.phone, self.at("mail")} - {"", None}


@dataclass(frozen=True)
class Row:
    """A line of a file, or an act of the user's. A bare opt-out may have no `record`."""

    record: str
    details: Details
    answer: str = ""
    channel: str = ""
    day: date | None = None
    order_day: date | None = None

    def __repr__(self):
        *details, home = self.details
        days = (self.day and f"on {self.day}", self.order_day and f"order of {self.order_day}")
        said = self.answer and f"{self.answer.upper()} {self.channel}"
        return (
            "<" + ", ".join(filter(None, (self.record, *details, *(home or ()), said, *days))) + ">"
        )


class Person(NamedTuple):
    names: tuple[str, ...]
    emails: tuple[str, ...]
    phones: tuple[str, ...]
    homes: tuple[Home, ...]


TOWN = "Bristol"
HIGH = Home("14 High Street", postcode="BS8 2AA")
OAK = Home("3 Oak Road", postcode="BS5 1BB")
MILL = Home("7 Mill Lane", "Flat 1", postcode="BS3 4DD")
PINE = Home("22 Pine Avenue", postcode="BS7 9EE")
FERRY = Home("5 Ferry Street", postcode="BS1 6FF")
HIGH_STREET = (HIGH, HIGH, HIGH._replace(district="Clifton"), HIGH._replace(postcode=""))
LEES_PHONE, BIRCHES_PHONE = "0117 496 0100", "0117 496 0200"

PEOPLE = (
    Person(
        ("Ann Lee", "Ann Lee", "A. Lee"),
        ("ann@example.org", "ann.work@example.org", "lees@example.org"),
        ("07700 900101", LEES_PHONE),
        (*HIGH_STREET, PINE),
    ),
    Person(
        ("Dan Lee",),
        ("dan@example.org", "lees@example.org"),
        ("07700 900102", LEES_PHONE),
        HIGH_STREET,
    ),
    Person(
        ("Bob Birch",),
        ("bob@example.org", "bob.work@example.org"),
        ("07700 900103", BIRCHES_PHONE),
        (OAK, OAK, FERRY),
    ),
    Person(("Eve Birch",), ("eve@example.org",), ("07700 900104", BIRCHES_PHONE), (OAK,)),
    # Bob's father, of the same name and at the same home.
    Person(("Bob Birch",), ("birch.senior@example.org",), ("07700 900105",), (OAK,)),
    Person(
        ("Cy Moss",),
        ("cy@example.org", "cy.work@example.org"),
        ("07700 900106", "07700 900107"),
        (MILL, MILL, MILL._replace(flat=""), FERRY),
    ),
    # A stranger with Cy's name, in the next flat.
    Person(("Cy Moss",), ("moss@example.org",), ("07700 900108",), (MILL._replace(flat="Flat 2"),)),
)

_HOMES = {home for person in PEOPLE for home in person.homes}
_NAMES = {name for person in PEOPLE for name in person.names}
_SHORT = {"Street": "St", "Road": "Rd", "Lane": "Ln", "Avenue": "Ave"}


@cache
def alike(thing, *, surely):
    """Whatever counts as the same. Homes that each lack a part of the other are in doubt."""
    if not isinstance(thing, Post):
        return frozenset([thing])

    def same_home(home):
        ours, theirs = set(thing.home) - {""}, set(home) - {""}
        fits = all(a == b or not (a and b) for a, b in zip(thing.home, home, strict=True))
        return (ours <= theirs or theirs <= ours) if surely else fits

    names = [n for n in _NAMES if not thing.name or _initial(n) == _initial(thing.name)]
    return frozenset(Post(name, home) for name in names for home in _HOMES if same_home(home))


def _initial(name):
    return name[0], name.split()[-1]


def written(details, random):
    """As fields of the book, in one of several spellings."""
    first, _, last = details.name.partition(" ")
    home, phone = details.home or Home(""), details.phone
    short = " ".join(_SHORT.get(word, word) for word in home.street.split())
    return {
        "first_name": first,
        "last_name": random.choice([last, last, last.upper()]),
        "email": random.choice([details.email, details.email.capitalize()]),
        "phone": random.choice([phone, phone.replace(" ", ""), phone and f"+44 {phone[1:]}"]),
        "address": random.choice([home.street, short, short.lower()]),
        "address2": home.flat or home.district,
        "city": home.street and TOWN,
        "postcode": random.choice([home.postcode, home.postcode.replace(" ", "").lower()]),
    }


def read(fields):
    """The reverse of `written`, for as many fields as there are."""
    name, email, phone, address, second, postcode = (
        " ".join(fields.get(part, "") for part in field.split()).strip()
        for field in ("first_name last_name", "email", "phone", "address", "address2", "postcode")
    )
    digits = phone.replace("+44", "0").replace(" ", "")
    known = (each for person in PEOPLE for each in person.phones)
    phone = phone and next(each for each in known if each.replace(" ", "") == digits)
    home = None
    if address:
        usual = next(home for home in _HOMES if home.street.split()[0] == address.split()[0])
        flat, district = (second, "") if second.startswith("Flat") else ("", second)
        code = postcode.replace(" ", "").upper()
        home = Home(usual.street, flat, district, code and f"{code[:3]} {code[3:]}")
    return Details(name.title(), email.lower(), phone, home)
