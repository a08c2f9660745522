"""`planner segments`, `planner trips` and `planner baskets`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import completion, exhibits, files, options, output
from planner.cli.kit.declared import Commands
from planner.common.entry import require
from planner.exporting.files import TABLES, Exported, Target
from planner.importing.parsed import ReadOptions
from planner.workflows import listings
from planner.workflows.insights import baskets, segments, trips
from planner.workflows.workspace import overview

app = Commands()

Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write a row per customer: .csv, .tsv or .xlsx."),
]


@app.command()
def segments_(
    context: typer.Context,
    as_of: options.AsOf = None,
    out: Out = None,
    report: files.Report = None,
    paper: files.PaperSize = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show tiers, segments, retention and who is slipping."""
    table, pdf = files.checked(out, force, TABLES), files.checked(report, force, files.PDF)
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        found = segments.find_segments(workspace, as_of, progress)
    if table:
        _announce(segments.export(workspace, found, table))
    if pdf:
        files.announce_pdf(pdf, segments.write_report(workspace, found, pdf, paper))
    shop = overview.overview(workspace)
    shown = segments.exhibits(found, shop)
    if not as_json:
        exhibits.show(shown, shop.money)
        return
    slices = {
        "tiers": found.tiers,
        "segments": found.segments,
        "groups": found.groups,
        "flight_risk": found.risks,
    }
    output.print_json(
        exhibits.answer(shown)
        | {key: list(map(asdict, each)) for key, each in slices.items()}
        | {
            "as_of": found.as_of,
            "buyers": found.buyers,
            "year_value": found.outlook and found.outlook.sales,
            "slipping": found.slipping.customers if found.slipping else 0,
            "tier_attribute": found.tier_attribute,
            "heat_map": found.heat,
            "retention": asdict(found.retention),
        }
    )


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
    out: Out = None,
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
        _announce(trips.export(workspace, found, table))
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
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A row per line item. Default: your orders."),
    ] = None,
    basket: Annotated[str | None, options.column("Says which basket a line is in.")] = None,
    department: Annotated[str | None, options.column("The line's department.")] = None,
    quantity: Annotated[
        str | None, options.column("Items; negative for a return. Default: 1.")
    ] = None,
    label: Annotated[str | None, options.column("The basket's trip type, to learn.")] = None,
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
            require(bool(basket and department), "With a file, give --basket and --department.")
            require(as_of is None, "--as-of is for your orders. Leave it out, or the file.")
            columns = baskets.LineColumns(basket or "", department or "", quantity, label)
            reading = ReadOptions(decimal=decimal, encoding=encoding)
            exported = baskets.from_file(file, columns, target, reading, progress)
        else:
            require(
                not (basket or department or quantity or label),
                "Those options name the columns of a file. Name the file too, or leave them out.",
            )
            workspace = options.workspace(context)
            exported = baskets.from_orders(workspace, target, as_of, progress)
    files.show_exported(exported, as_json)


def _announce(exported: Exported) -> None:
    output.notify([listings.written(exported), *exported.notices])
