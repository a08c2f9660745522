"""`planner customers` and `planner score`."""

from dataclasses import asdict
from datetime import date
from typing import Annotated

import typer

from planner.cli.kit import options, output
from planner.cli.kit.declared import Commands, flag
from planner.cli.kit.files import show_exported
from planner.domain.terms import DEFAULT_DAYS, START
from planner.exporting.files import Target
from planner.reports.customers.outlook import outlook_sentence, track_record
from planner.workflows.customers import export
from planner.workflows.workspace import overview

app = Commands()


@app.command()
def customers(
    context: typer.Context,
    out: options.TableOut,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Write every customer's details, totals and consent."""
    show_exported(export.export_customers(options.workspace(context), Target(out, force)), as_json)


@app.command()
def score(
    context: typer.Context,
    out: options.TableOut,
    days: options.Days = DEFAULT_DAYS,
    as_of: options.AsOf = None,
    start: Annotated[date | None, flag(START)] = None,
    bundled_only: Annotated[
        bool,
        typer.Option("--bundled-only", help="Changes nothing: there is one model.", hidden=True),
    ] = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Rank customers by their chance of ordering, with reasons."""
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        exported, outlook = export.export_scores(
            workspace, Target(out, force), days, as_of, start, progress=progress
        )
    shop = overview.overview(workspace)
    output.notify(shop.notices(outlook.as_of))
    if as_json:
        written = {"file": exported.path, "rows": exported.rows}
        output.print_json(written | asdict(outlook) | {"track_record": track_record(outlook)})
        return
    output.say(outlook_sentence(outlook, shop.money))
    output.section("Track record", track_record(outlook))
    output.say("")
    show_exported(exported, as_json=False)
