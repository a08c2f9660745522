"""The schema. Days are `units.day_number`s, money is in minor units, and unknown text is "".

Imported facts hang on an `Identity` and carry their import. `Customer` and `DailyTotal` are
derived from the facts, and scores are a cache: all three can be rebuilt at any time.
"""

from sqlmodel import SQLModel

from planner.store.tables import (
    audiences,
    book,
    cache,
    campaigns,
    learning,
    people,
    results,
    sales,
    shop,
    traits,
    trips,
)

__all__ = [
    "audiences",
    "book",
    "cache",
    "campaigns",
    "learning",
    "metadata",
    "people",
    "results",
    "sales",
    "shop",
    "traits",
    "trips",
]

metadata = SQLModel.metadata
