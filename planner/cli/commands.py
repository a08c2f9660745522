"""Every command, gathered from its module."""

import typer

from planner.cli import importing, offers
from planner.cli.audiences import audiences, proofs
from planner.cli.campaigns import campaigns, export_campaign, measure, plan
from planner.cli.customers import book, export
from planner.cli.insights import feedback, product_offers, recommend, segments
from planner.cli.models import compare, models
from planner.cli.workspace import backup, demo, shop

app = typer.Typer(rich_markup_mode=None)
for commands in (
    demo,
    importing,
    shop,
    plan,
    export_campaign,
    measure,
    compare,
    models,
    export,
    segments,
    product_offers,
    recommend,
    feedback,
    backup,
):
    app.add_typer(commands.app)
app.add_typer(book.app, name="customer")
app.add_typer(offers.app, name="offer")
app.add_typer(audiences.app, name="audience")
app.add_typer(proofs.app, name="proof")
app.add_typer(campaigns.app, name="campaign")
app.add_typer(models.group, name="model")
