"""`planner recommend` and `planner lookalikes`."""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import exhibits, files, options, output
from planner.cli.kit.declared import Commands, Flags, Given
from planner.cli.kit.options import AsOf, Force, Json, TableOut
from planner.common import entry
from planner.common.figures import Money
from planner.exporting.files import TABLES, Target
from planner.insights.recommend.request import USUAL_TOP, LookalikeRequest
from planner.workflows import listings
from planner.workflows.insights import lookalikes, recommend

app = Commands()

OUT = typer.Option(metavar="FILE", help="Write them to a .csv, .tsv, .csv.gz or .xlsx file.")
TAG = typer.Option("--tag", metavar="TAG", help="Tag them, so that an audience can filter on it.")


@app.command()
def recommend_(
    context: typer.Context,
    out: TableOut,
    top: Annotated[int, typer.Option(metavar="N", help="Products for each customer.")] = USUAL_TOP,
    as_of: AsOf = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write each customer's next products, with reasons."""
    workspace, target = options.workspace(context), Target(out, force)
    with output.progress_bar() as progress:
        exported = recommend.export(workspace, target, top, as_of, progress)
    files.show_exported(exported, as_json)


@app.command()
def lookalikes_(
    context: typer.Context,
    given: Annotated[Given, Flags(LookalikeRequest)],
    out: Annotated[Path | None, OUT] = None,
    tag: Annotated[str | None, TAG] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find who buys like a customer or a segment."""
    tag = None if tag is None else entry.tag(tag)
    target = files.checked(out, force, TABLES)
    workspace, done = options.workspace(context), []
    with output.progress_bar() as progress:
        found = lookalikes.find(workspace, LookalikeRequest(**given), progress)
    if target:
        exported = lookalikes.export(workspace, found, target)
        output.notify(exported.notices)
        done.append(listings.written(exported))
    if tag and found.people:
        done.append(lookalikes.tag(workspace, found, tag))
    if as_json:
        output.notify((*found.warnings, *done))
        people = [
            {"customer_id": one.label, "likeness": one.likeness, "reason": one.reason}
            for one in found.people
        ]
        output.print_json({"examples": found.examples, "lookalikes": people})
    else:
        exhibits.show(lookalikes.exhibits(found), Money())
        output.say(*done)
