"""The first workspace format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _shop()
    _people()
    _book()
    _sales()
    _campaigns()
    _learning()
    _audiences()
    _results()
    _traits()
    _trips()


def _shop() -> None:
    op.create_table(
        "column_mapping",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("columns", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("mapping", sa.Text, nullable=False),
        sa.UniqueConstraint("columns"),
    )
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("reach", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("payments", sa.Boolean, nullable=False),
        sa.Column("currency_before", sa.Text, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("kept_for", sa.Text, nullable=False),
        sa.Column("rows_read", sa.Integer, nullable=False),
        sa.Column("added", sa.Integer, nullable=False),
        sa.Column("updated", sa.Integer, nullable=False),
        sa.Column("rejected", sa.Integer, nullable=False),
        sa.Column("imported_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "shop",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("made_up", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
    )
    op.execute("INSERT INTO shop (id, name, currency, made_up, revision) VALUES (1, '', '', 0, 0)")


def _people() -> None:
    op.create_table(
        "customer",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("search_text", sa.Text, nullable=False),
        sa.Column("orders", sa.Integer, nullable=False),
        sa.Column("sales", sa.Integer, nullable=False),
        sa.Column("first_day", sa.Integer),
        sa.Column("last_day", sa.Integer),
        *_details(),
        sa.Index(None, "household"),
        sa.Index(None, "last_day"),
        sa.Index(None, "orders"),
        sa.Index(None, "sales"),
        sa.Index(None, "search_text"),
    )
    op.create_table(
        "consent",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("subject_kind", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("recorded_day", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id")),
        sa.Index(None, "subject", "subject_kind"),
    )
    op.create_table(
        "identity",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("ref", sa.Text, nullable=False),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id")),
        sa.Column("customer_id", sa.Integer, nullable=False),
        sa.Column("erased", sa.Boolean, nullable=False),
        sa.UniqueConstraint("ref", "source"),
        sa.Index(None, "customer_id"),
    )
    op.create_table(
        "profile",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id"), nullable=False),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id")),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("edited", sa.Text, nullable=False),
        *_details(),
        sa.Index(None, "email"),
        sa.Index(None, "identity_id"),
    )


def _book() -> None:
    op.create_table(
        "erased",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("salt", sa.Text, nullable=False),
    )
    op.create_table(
        "merge",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id"), nullable=False),
        sa.Column("other_id", sa.Integer, sa.ForeignKey("identity.id"), nullable=False),
        sa.Column("same", sa.Boolean, nullable=False),
        sa.Column("after_import", sa.Integer, nullable=False),
    )
    op.create_table(
        "note",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id"), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("written_at", sa.DateTime, nullable=False),
        sa.Index(None, "identity_id"),
    )
    op.create_table(
        "tag",
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id"), primary_key=True),
        sa.Column("tag", sa.Text, primary_key=True),
    )


def _sales() -> None:
    op.create_table(
        "daily_total",
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("orders", sa.Integer, nullable=False),
        sa.Column("sales", sa.Integer, nullable=False),
    )
    op.create_table(
        "orders",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("ref", sa.Text, nullable=False),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id")),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("discount", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("refunded", sa.Integer, nullable=False),
        sa.Column("cancelled", sa.Boolean, nullable=False),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("confirmed_by", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("replaced_by", sa.Integer, sa.ForeignKey("imports.id")),
        sa.Column("repeats", sa.Boolean, nullable=False),
        sa.Index(None, "identity_id"),
        sa.Index(None, "ref", "source"),
    )
    op.create_table(
        "refund",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("ref", sa.Text, nullable=False),
        sa.Column("order_ref", sa.Text, nullable=False),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id")),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("order_id", sa.Integer),
        sa.Index(None, "identity_id"),
        sa.Index(None, "order_id"),
        sa.Index(None, "ref", "source", unique=True),
    )
    op.create_table(
        "order_line",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "order_id", sa.Integer, sa.ForeignKey("orders.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("product", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("category", sa.Text, nullable=False),
        sa.Column("brand", sa.Text, nullable=False),
        sa.Column("quantity", sa.Float, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.Index(None, "order_id"),
    )


def _campaigns() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("seed", sa.Integer, nullable=False),
        sa.Column("forecast", sa.Text, nullable=False),
        sa.Column("outdated", sa.Boolean, nullable=False),
        sa.Column("delivery_day", sa.Integer),
        sa.Column("saved_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("name_key"),
    )
    op.create_table(
        "offer",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.Column("cost_per_thousand", sa.Integer, nullable=False),
        sa.Column("setup", sa.Integer, nullable=False),
        sa.Column("percent_off", sa.Float, nullable=False),
        sa.Column("amount_off", sa.Integer, nullable=False),
        sa.Column("use", sa.Float, nullable=False),
        sa.Column("lift", sa.Float),
        sa.Column("max_contacts", sa.Integer),
        sa.Column("min_contacts", sa.Integer, nullable=False),
        sa.Column("price_breaks", sa.Text, nullable=False),
        sa.Column("gift", sa.Integer, nullable=False),
        sa.Column("points", sa.Float, nullable=False),
        sa.Column("min_spend", sa.Integer, nullable=False),
        sa.Column("payment", sa.Integer, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("product", sa.Text, nullable=False),
        sa.Column("brand", sa.Text, nullable=False),
        sa.Column("category", sa.Text, nullable=False),
        sa.UniqueConstraint("name_key"),
    )
    op.create_table(
        "campaign_offer",
        sa.Column(
            "campaign_id",
            sa.Integer,
            sa.ForeignKey("campaign.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("offer_id", sa.Integer, sa.ForeignKey("offer.id"), primary_key=True),
        sa.Column("place", sa.Integer, nullable=False),
    )
    op.create_table(
        "contact",
        sa.Column(
            "campaign_id",
            sa.Integer,
            sa.ForeignKey("campaign.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("rank", sa.Integer, primary_key=True),
        sa.Column("identity_id", sa.Integer, sa.ForeignKey("identity.id"), nullable=False),
        sa.Column("household", sa.Integer, nullable=False),
        sa.Column("offer_id", sa.Integer, sa.ForeignKey("offer.id"), nullable=False),
        sa.Column("held_out", sa.Boolean, nullable=False),
        sa.Column("probability", sa.Float, nullable=False),
        sa.Column("p_without", sa.Float, nullable=False),
        sa.Column("p_with", sa.Float, nullable=False),
        sa.Column("p_early", sa.Float, nullable=False),
        sa.Column("centre", sa.Float, nullable=False),
        sa.Column("days_since", sa.Integer, nullable=False),
        sa.Column("order_value", sa.Float, nullable=False),
        sa.Column("extra_spend", sa.Float, nullable=False),
        sa.Column("gain", sa.Float, nullable=False),
        sa.Column("addressee", sa.Text),
        sa.Index(None, "identity_id"),
        sqlite_with_rowid=False,
    )


def _learning() -> None:
    op.create_table(
        "model",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("file_name", sa.Text, nullable=False),
        sa.Column("uplift", sa.Boolean, nullable=False),
        sa.Column("columns", sa.Text, nullable=False),
        sa.Column("recipe", sa.Text, nullable=False),
        sa.Column("card", sa.Text, nullable=False),
        sa.Column("trained_at", sa.DateTime, nullable=False),
        sa.UniqueConstraint("name_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "score_run",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("as_of", sa.Integer, nullable=False),
        sa.Column("days", sa.Integer, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("outlook", sa.Text, nullable=False),
        sa.UniqueConstraint("revision", "as_of", "days", "model"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "feedback",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("ref", sa.Text, nullable=False),
        sa.Column("email", sa.Text, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("recorded_day", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("rating", sa.Float),
        sa.Column("product", sa.Text, nullable=False),
        sa.Column("mood", sa.Text, nullable=False),
    )
    op.create_table(
        "score",
        sa.Column(
            "run_id",
            sa.Integer,
            sa.ForeignKey("score_run.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("customer_id", sa.Integer, primary_key=True),
        sa.Column("p_buy", sa.Float, nullable=False),
        sa.Column("order_value", sa.Float, nullable=False),
        sa.Column("expected_sales", sa.Float, nullable=False),
        sa.Column("orders", sa.Integer, nullable=False),
        sa.Column("days_since", sa.Integer, nullable=False),
        sa.Column("usual_gap", sa.Float, nullable=False),
        sa.Column("rfm", sa.Float, nullable=False),
        sa.Index(None, "run_id", "expected_sales"),
        sa.Index(None, "run_id", "p_buy"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "training_row",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "model_id", sa.Integer, sa.ForeignKey("model.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("id_key", sa.Text, nullable=False),
        sa.Column("email_key", sa.Text, nullable=False),
        sa.Column("cells", sa.Text, nullable=False),
        sa.Index(None, "model_id"),
    )


def _audiences() -> None:
    op.create_table(
        "audience",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text, nullable=False),
        sa.Column("filters", sa.Text, nullable=False),
        sa.Column("exclusions", sa.Integer, nullable=False),
        sa.Column("salt", sa.Text, nullable=False),
        sa.UniqueConstraint("name_key"),
    )
    op.create_table(
        "contact_rules",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("rest_days", sa.Integer, nullable=False),
        sa.Column("cap", sa.Integer, nullable=False),
        sa.Column("cap_days", sa.Integer, nullable=False),
    )
    op.create_table(
        "exclusion",
        sa.Column(
            "audience_id",
            sa.Integer,
            sa.ForeignKey("audience.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("subject_kind", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "proof",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign_id", sa.Integer, sa.ForeignKey("campaign.id", ondelete="CASCADE")),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("email", sa.Text, nullable=False),
        sa.Column("phone_key", sa.Text, nullable=False),
        sa.Column("household", sa.Text, nullable=False),
    )


def _results() -> None:
    op.create_table(
        "responder_list",
        sa.Column(
            "campaign_id",
            sa.Integer,
            sa.ForeignKey("campaign.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("complete", sa.Boolean, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
    )
    op.create_table(
        "response",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "campaign_id",
            sa.Integer,
            sa.ForeignKey("campaign.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column(
            "identity_id",
            sa.Integer,
            sa.ForeignKey("identity.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("amount", sa.Integer),
        sa.Index(None, "campaign_id"),
        sa.Index(None, "identity_id"),
    )


def _traits() -> None:
    op.create_table(
        "trait_run",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("family", sa.Text, nullable=False),
        sa.Column("as_of", sa.Integer, nullable=False),
        sa.UniqueConstraint("family", "as_of"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "trait",
        sa.Column(
            "run_id",
            sa.Integer,
            sa.ForeignKey("trait_run.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("customer_id", sa.Integer, primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )


def _trips() -> None:
    op.create_table(
        "trip_choice",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("model", sa.Text, nullable=False),
    )


def _details() -> list[sa.Column[str]]:
    names = [
        "first_name",
        "last_name",
        "company",
        "email",
        "phone",
        "address",
        "address2",
        "city",
        "state",
        "postcode",
        "country",
        "attributes",
        "phone_key",
        "household",
    ]
    return [sa.Column(name, sa.Text, nullable=False) for name in names]
