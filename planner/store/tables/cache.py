"""Figures and insights for every customer, kept because they are slow to work out."""

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from planner.store.tables.base import Keyed, Row


class CachedColumn(Row, table=True):
    __tablename__ = "cached_column"

    cache: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    dtype: str
    data: bytes
    """A plain array of numbers. A million of them load in milliseconds, where rows take seconds."""


class TraitRun(Keyed, table=True):
    __tablename__ = "trait_run"
    __table_args__ = (UniqueConstraint("family", "as_of"), {"sqlite_autoincrement": True})

    family: str
    as_of: int


class Trait(Row, table=True):
    __table_args__ = ({"sqlite_with_rowid": False},)

    run_id: int = Field(primary_key=True, foreign_key="trait_run.id", ondelete="CASCADE")
    name: str = Field(primary_key=True)
    customer_id: int = Field(primary_key=True)
    text: str
