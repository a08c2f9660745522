"""The `planner` command."""

from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from planner.cli import contents
from planner.cli.kit import completion, failures, spelling, terminal
from planner.common import clock, entry, shop_style
from planner.common.wrapping import keep_figures_whole
from planner.workflows.workspace import locales, opening

app = typer.Typer(
    cls=contents.CommandList,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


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
    today: Annotated[
        str | None,
        typer.Option(
            envvar="PLANNER_TODAY", metavar="DATE", help="Take this day as today, to rehearse."
        ),
    ] = None,
) -> None:
    """Whom to contact, with which offer, and what it will earn. With no command, opens the app."""
    context.obj = db
    # This runs before the command's own options are read, so they are read in the shop's way.
    context.with_resource(shop_style.following(cache(lambda: locales.style_at(db))))
    context.with_resource(clock.taking(entry.day(today) if today else None))
    if context.invoked_subcommand is None:
        terminal.require_terminal()
        terminal.open_app(opening.open_workspace(db), db)


def run(arguments: list[str] | None = None) -> None:
    spelling.spell_what_streams_lack()
    keep_figures_whole()
    with failures.reported(), completion.quoted_for_the_shell():
        app(arguments, prog_name="planner")
