"""Every command, gathered from its module."""

import typer

from planner.cli import (
    audiences,
    backup,
    book,
    campaigns,
    compare,
    customers,
    demo,
    exporting,
    feedback,
    importing,
    measuring,
    models,
    offers,
    planning,
    product_offers,
    proofs,
    recommend,
    segments,
    shop,
)

app = typer.Typer(rich_markup_mode=None)
for commands in (
    demo,
    importing,
    shop,
    planning,
    exporting,
    measuring,
    compare,
    models,
    customers,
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
