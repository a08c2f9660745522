"""The `planner` command."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from planner.cli import (
    audiences,
    backup,
    book,
    campaigns,
    compare,
    completion,
    contents,
    customers,
    demo,
    exporting,
    failures,
    feedback,
    importing,
    measuring,
    models,
    offers,
    options,
    planning,
    product_offers,
    proofs,
    recommend,
    segments,
    shop,
)

app = typer.Typer(
    cls=contents.Contents,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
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


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            envvar="PLANNER_DB",
            metavar="FILE",
            help="The workspace. Default: workspace.db in your data folder.",
        ),
    ] = None,
) -> None:
    """Whom to contact, with which offer, and what it will earn. With no command, opens the app."""
    context.obj = db
    if context.invoked_subcommand is None:
        demo.require_terminal()
        demo.open_app(options.workspace(context), db)


def run(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    with failures.reported(), completion.quoted_for_the_shell():
        app(arguments, prog_name="planner")
