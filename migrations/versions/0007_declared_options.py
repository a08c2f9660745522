"""An offer keeps its options as JSON, so that a new one needs no column. Scores gain a segment."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_IN_CENTS = ("setup", "amount_off", "gift", "min_spend", "payment")
_AS_THEY_ARE = ("channel", "percent_off", "use", "lift", "max_contacts", "min_contacts", "points")
_TEXTS = ("code", "product", "brand", "category")
_PER_THOUSAND = 100_000
# Inside a JSON string a quotation mark is escaped, so these can only be keys.
_RENAME_KEYS = """
    UPDATE campaign SET forecast = replace(replace(forecast, '"obstacle":', '"reason":'),
                                           '"doubt":', '"assumption":')"""


def upgrade() -> None:
    connection = op.get_bind()
    op.add_column("offer", sa.Column("options", sa.Text, nullable=False, server_default=""))
    for row in connection.exec_driver_sql("SELECT * FROM offer").mappings().all():
        values = json.dumps(_options(row)), row["id"]
        connection.exec_driver_sql("UPDATE offer SET options = ? WHERE id = ?", values)
    with op.batch_alter_table("offer", recreate="always") as table:
        for column in (*_IN_CENTS, *_AS_THEY_ARE, *_TEXTS, "cost_per_thousand", "price_breaks"):
            table.drop_column(column)
    connection.exec_driver_sql(_RENAME_KEYS)
    op.execute("DELETE FROM cached_column WHERE cache LIKE 'scores %'")
    op.execute("DELETE FROM score_run")


def _options(row: Any) -> dict[str, object]:
    breaks = json.loads(row["price_breaks"])
    return {
        "cost": row["cost_per_thousand"] / _PER_THOUSAND,
        "price_breaks": [(least, price / _PER_THOUSAND) for least, price in breaks],
        **{column: row[column] / 100 for column in _IN_CENTS},
        **{column: row[column] for column in ("name", *_AS_THEY_ARE, *_TEXTS)},
    }
