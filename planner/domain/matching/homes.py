"""Whether two addresses may be one home, for honouring an opt-out.

`matching.household_key` keeps apart what is in doubt. Here the opposite holds: a missing district,
building, flat or postcode is no reason to write to someone who said no.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from planner.domain.matching.address_words import STREET_TYPES
from planner.domain.matching.keys import place_key

Item = TypeVar("Item")

DOOR_LENGTH = 6
"""Streets that differ within so many characters of their keys are never the same."""
_ENDINGS = tuple(STREET_TYPES)
_ANY = "*"


class Home(NamedTuple):
    place: str
    """The postcode, else the town. It is "" where the whole address stands in `street`."""
    street: str
    unit: str
    town: str = ""

    @classmethod
    def of(cls, household: str, city: str = "") -> "Home":
        place, street, unit = household.split("|")
        return cls(place.partition(" ")[0], street, unit, place_key(city))

    @property
    def door(self) -> str:
        return f"{self.street}|{self.unit}"[:DOOR_LENGTH]

    def streets(self) -> Iterator[str]:
        """Its own, and all that it could be without a district or a building's name at the end."""
        yield self.street
        yield from (self.street[:end] for end in range(DOOR_LENGTH, len(self.street)))

    def likely_streets(self) -> set[str]:
        """Its own, and those of its `streets` that end as a street does."""
        return {self.street, *(street for street in self.streets() if street.endswith(_ENDINGS))}

    def lies_in(self, other: "Home") -> bool:
        """For an address on one line: whether it names the other's postcode or town."""
        line = self.street.replace(".", "")
        return not other.place or any(name and name in line for name in (other.place, other.town))


class Homes(Generic[Item]):
    """Things filed by home. A lookup takes as long in a tower block as in a village."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str], _Streets[tuple[Home, Item]]] = {}
        self._named: set[str] = set()

    def add(self, home: Home, item: Item) -> None:
        self._named |= {home.place, home.town}
        for place in {home.place, f"{_ANY}{home.town}", _ANY}:
            self._places.setdefault((home.door, place), _Streets()).add(home, (home, item))

    def has_place(self, home: Home) -> bool:
        return home.place in self._named or home.town in self._named

    def has_door(self, home: Home) -> bool:
        """Quick, and true of every home that `find` finds anything for."""
        return any((home.door, place) in self._places for place in self._sought(home))

    def find(self, home: Home) -> Iterator[Item]:
        """It may give an item more than once."""
        for place in self._sought(home):
            if streets := self._places.get((home.door, place)):
                for other, item in streets.find(home):
                    if (home.place or home.lies_in(other)) and (other.place or other.lies_in(home)):
                        yield item

    @staticmethod
    def _sought(home: Home) -> tuple[str, ...]:
        """Towns are compared only where one side has no postcode, and so its town for a place."""
        return (home.place, f"{_ANY}{home.place}", home.town, "") if home.place else (_ANY,)


class _Streets(Generic[Item]):
    __slots__ = ("_in_order", "_units")

    def __init__(self) -> None:
        self._units: dict[str, dict[str, list[Item]]] = {}
        self._in_order: list[str] = []

    def add(self, home: Home, item: Item) -> None:
        self._units.setdefault(home.street, {}).setdefault(home.unit, []).append(item)

    def find(self, home: Home) -> Iterator[Item]:
        if len(self._in_order) != len(self._units):
            self._in_order = sorted(self._units)
        after = range(bisect_right(self._in_order, home.street), len(self._in_order))
        longer = takewhile(
            lambda street: street.startswith(home.street), map(self._in_order.__getitem__, after)
        )
        for street in (*home.streets(), *longer):
            units = self._units.get(street, {})
            for unit in (home.unit, "") if home.unit else units:
                yield from units.get(unit, ())
