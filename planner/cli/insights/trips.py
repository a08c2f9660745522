"""`planner trips` and `planner baskets`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import completion, exhibits, files, options, output
from planner.cli.kit.declared import Commands, Flags, Given
from planner.common.entry import require
from planner.exporting.files import TABLES, Target
from planner.importing.parsed import ReadOptions
from planner.insights.trips.request import BASKET, DEPARTMENT, LineColumns
from planner.workflows.insights import baskets, trips
from planner.workflows.workspace import overview

app = Commands()


@app.command()
def trips_(
    context: typer.Context,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Sort baskets by this model from now on.",
            autocompletion=completion.models,
        ),
    ] = None,
    discover: Annotated[
        bool, typer.Option("--discover", help="Stop using a model, and discover the kinds.")
    ] = False,
    as_of: options.AsOf = None,
    out: files.CustomersOut = None,
    report: files.Report = None,
    paper: files.PaperSize = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show the kinds of basket, and each customer's usual one."""
    require(model is None or not discover, "Give --model or --discover, not both.")
    table, pdf = files.checked(out, force, TABLES), files.checked(report, force, files.PDF)
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        if model is not None or discover:
            trips.choose_model(workspace, model, progress)
        found = trips.find_trips(workspace, as_of, progress)
    if table:
        files.announce_table(trips.export(workspace, found, table))
    if pdf:
        files.announce_pdf(pdf, trips.write_report(workspace, found, pdf, paper))
    shop = overview.overview(workspace)
    shown = trips.exhibits(found, shop)
    if as_json:
        about = {"as_of": found.as_of, "baskets": found.baskets, "model": found.model or None}
        output.print_json(
            exhibits.answer(shown) | about | {"types": list(map(asdict, found.types))}
        )
    else:
        exhibits.show(shown, shop.money)


@app.command()
def baskets_(
    context: typer.Context,
    out: options.TableOut,
    given: Annotated[Given, Flags(LineColumns, to_change=True)],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A row per line item. Default: your orders."),
    ] = None,
    as_of: options.AsOf = None,
    decimal: options.Decimal = None,
    encoding: options.Encoding = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Turn line items into a row per basket, to train on."""
    target = Target(out, force)
    with output.progress_bar() as progress:
        if file:
            named = all(given.get(option.key) for option in (BASKET, DEPARTMENT))
            require(named, f"With a file, give {BASKET} and {DEPARTMENT}.")
            require(as_of is None, "--as-of is for your orders. Leave it out, or the file.")
            reading = ReadOptions(decimal=decimal, encoding=encoding)
            exported = baskets.from_file(file, LineColumns(**given), target, reading, progress)
        else:
            require(
                not given,
                "Those options name the columns of a file. Name the file too, or leave them out.",
            )
            workspace = options.workspace(context)
            exported = baskets.from_orders(workspace, target, as_of, progress)
    files.show_exported(exported, as_json)
