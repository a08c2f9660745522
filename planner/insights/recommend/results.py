"""What the app and the commands show of recommendations and look-alikes."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Favourite:
    code: str
    name: str
    share: float
    """Of the customers, those to whom it is recommended."""


@dataclass(frozen=True)
class Summary:
    as_of: date
    top: int
    customers: int
    sampled: int
    """How many of them the shares come from."""
    personal: float
    """The share whose first product follows from their own purchases."""
    products: int
    learned: int
    favourites: tuple[Favourite, ...]


@dataclass(frozen=True)
class Suggestion:
    code: str
    name: str
    reason: str


@dataclass(frozen=True)
class Suggestions:
    customer: str
    products: tuple[Suggestion, ...]


@dataclass(frozen=True)
class Lookalike:
    key: int
    label: str
    name: str
    likeness: float
    reason: str


@dataclass(frozen=True)
class Lookalikes:
    subject: str
    """Whom they are like, as words that can follow "like"."""
    examples: int
    revision: int
    """The workspace's, since a later import or merge can give a key to somebody else."""
    people: tuple[Lookalike, ...]
    warnings: tuple[str, ...] = ()
