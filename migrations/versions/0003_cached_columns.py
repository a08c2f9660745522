"""Scores are cached as arrays, where they were rows."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_SCORE = [
    ("customer_id", "<i4"),
    ("p_buy", "<f8"),
    ("order_value", "<f8"),
    ("expected_sales", "<f8"),
    ("orders", "<i8"),
    ("days_since", "<i8"),
    ("usual_gap", "<f8"),
    ("rfm", "<f8"),
]


def upgrade() -> None:
    op.create_table(
        "cached_column",
        sa.Column("cache", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("dtype", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    for (run,) in op.get_bind().exec_driver_sql("SELECT id FROM score_run").all():
        _pack(run)
    op.drop_table("score")


def _pack(run: int) -> None:
    import numpy as np  # A new workspace has no scores, and should not wait for it.

    connection, names = op.get_bind(), [name for name, _ in _SCORE]
    query = f"SELECT {', '.join(names)} FROM score WHERE run_id = ? ORDER BY customer_id"
    scores = np.fromiter(map(tuple, connection.exec_driver_sql(query, (run,))), _SCORE)
    arrays = {name: scores[name] for name in names}
    for name in ("p_buy", "expected_sales"):
        arrays[f"by {name}"] = scores["customer_id"][np.argsort(scores[name], kind="stable")]
    for name, array in arrays.items():
        connection.exec_driver_sql(
            "INSERT INTO cached_column VALUES (?, ?, ?, ?)",
            (f"scores {run}", name, array.dtype.str, array.tobytes()),
        )
