"""The locale that the owner has chosen."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("shop", sa.Column("locale", sa.Text, nullable=False, server_default=""))
