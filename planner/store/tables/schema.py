"""Every table at once. That is slow to load, so the first screen does without."""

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
