"""What the user has said of customers."""

from datetime import datetime

from sqlmodel import Field

from planner.store.tables.base import Keyed, Row, now


class Merge(Keyed, table=True):
    """The user's word on whether two identities are one person. Deleting the row takes it back."""

    identity_id: int = Field(foreign_key="identity.id")
    other_id: int = Field(foreign_key="identity.id")
    same: bool
    after_import: int
    """The latest import at the time."""


class Tag(Row, table=True):
    identity_id: int = Field(primary_key=True, foreign_key="identity.id")
    tag: str = Field(primary_key=True)


class Note(Keyed, table=True):
    identity_id: int = Field(foreign_key="identity.id", index=True)
    text: str
    written_at: datetime = Field(default_factory=now)


class Erased(Row, table=True):
    """Something that told an erased person apart, kept so that no import revives them."""

    digest: str = Field(primary_key=True)
    salt: str
