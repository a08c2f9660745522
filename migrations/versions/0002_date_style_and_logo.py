"""The shop's date style and logo."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "shop", sa.Column("date_style", sa.Text, nullable=False, server_default="31 Dec 2026")
    )
    op.create_table(
        "logo",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("image", sa.LargeBinary, nullable=False),
    )
