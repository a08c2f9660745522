"""A no in the consent log keeps the day on which a list last repeated it."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    column = sa.Column("repeated_day", sa.Integer, nullable=False, server_default="0")
    op.add_column("consent", column)
