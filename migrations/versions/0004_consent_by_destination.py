"""The consent log says who gave each answer and with which order, and placeholders are listed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# Of those who have had an address, the one whom that very file described is the likeliest.
_NAME_PEOPLE = """
    UPDATE consent SET person = CASE subject_kind
        WHEN 'person' THEN subject
        WHEN 'own_phone' THEN rtrim(rtrim(subject, '0123456789'), ':')
        ELSE coalesce((
            SELECT substr(min(printf('%d%012d', p.import_id IS NOT consent.import_id, i.id)
                              || i.source || ':' || i.ref), 14)
            FROM (SELECT identity_id, import_id FROM profile
                  WHERE email = consent.subject LIMIT 50) p
                 JOIN identity i ON i.id = p.identity_id), '') END
    WHERE answer != 'out'"""
_DATE_ORDERS = (
    "CREATE TEMP TABLE latest (import_id, person, day, PRIMARY KEY (import_id, person))",
    """INSERT OR IGNORE INTO latest SELECT p.import_id, i.source || ':' || i.ref, p.day
       FROM profile p JOIN identity i ON i.id = p.identity_id WHERE p.day""",
    """UPDATE consent SET order_day = coalesce(
           (SELECT day FROM latest
            WHERE import_id = +consent.import_id AND person = +consent.person),
           (SELECT reach FROM imports WHERE id = consent.import_id))
       WHERE answer != 'out' AND import_id IN (SELECT id FROM imports WHERE kind = 'orders')""",
    "DROP TABLE latest",
)
# These services have no plain no: they say "unsubscribed" or "never subscribed".
_NEVER_SUBSCRIBED = """
    UPDATE consent SET answer = 'never' WHERE answer = 'none'
       AND import_id IN (SELECT id FROM imports WHERE source IN ('mailchimp', 'klaviyo'))"""
_LAST_ADDED = """
    UPDATE shop SET last_added = max(
        (SELECT coalesce(max(id), 0) FROM identity WHERE source = 'added'),
        (SELECT coalesce(max(CAST(substr(subject, 11) AS INTEGER)), 0) FROM consent
         WHERE subject GLOB 'added:new-*'))"""


def upgrade() -> None:
    for name in ("salt", "person", "merged_with"):
        op.add_column("consent", sa.Column(name, sa.Text, nullable=False, server_default=""))
    op.add_column("consent", sa.Column("order_day", sa.Integer, nullable=False, server_default="0"))
    op.add_column("consent", sa.Column("copy_of", sa.Integer))
    op.add_column("shop", sa.Column("last_added", sa.Integer, nullable=False, server_default="0"))
    op.create_table("placeholder", sa.Column("detail", sa.Text, primary_key=True))
    for statement in (_NAME_PEOPLE, *_DATE_ORDERS, _NEVER_SUBSCRIBED, _LAST_ADDED):
        op.get_bind().exec_driver_sql(statement)
    op.create_index("ix_consent_person", "consent", ["person"])
    op.execute("DELETE FROM cached_column WHERE cache LIKE 'reach %'")
