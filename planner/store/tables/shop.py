"""The shop itself, and the files it brought."""

from datetime import datetime

from sqlmodel import Field

from planner.store.tables.base import Keyed, now


class Shop(Keyed, table=True):
    """Always one row."""

    name: str = ""
    currency: str = ""
    made_up: bool = False
    revision: int = 0
    """Rises whenever orders or the set of customers change, which outdates cached scores."""


class Import(Keyed, table=True):
    __tablename__ = "imports"

    batch: int
    """Shared by files that were imported together."""
    file_name: str
    kind: str
    source: str
    reach: int
    """The file's last day; 0 where it has no dates. Of overlapping files, the later reach wins."""
    rows_read: int
    added: int = 0
    updated: int = 0
    rejected: int = 0
    imported_at: datetime = Field(default_factory=now)
