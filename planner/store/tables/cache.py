"""Figures for every customer, kept because they are slow to work out."""

from sqlmodel import Field

from planner.store.tables.base import Row


class CachedColumn(Row, table=True):
    __tablename__ = "cached_column"

    cache: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    dtype: str
    data: bytes
    """A plain array of numbers. A million of them load in milliseconds, where rows take seconds."""
