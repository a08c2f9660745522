"""What the tables share."""

from datetime import UTC, datetime

from pydantic import ConfigDict
from sqlmodel import Field, SQLModel

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def now() -> datetime:
    return datetime.now(UTC)


class Row(SQLModel):
    # Rows are seldom validated, and building every validator at once would delay the first screen.
    model_config = ConfigDict(defer_build=True)  # type: ignore[assignment]


class Keyed(Row):
    id: int = Field(default=None, primary_key=True)


class Named(Keyed):
    name: str
    name_key: str = Field(unique=True)
    """The name without case."""
