"""`planner export`."""

from enum import StrEnum
from typing import Annotated

import typer

from planner import workflows
from planner.cli import options, output
from planner.cli.customers import show_exported
from planner.cli.options import CampaignName, Force, Json
from planner.exporting.files import Target

app = typer.Typer()


class ListFormat(StrEnum):
    LIST = "list"
    AUDIT = "audit"


@app.command()
def export(
    context: typer.Context,
    name: CampaignName,
    out: options.TableOut,
    format: Annotated[
        ListFormat, typer.Option(help="The list to send, or the figures behind each choice.")
    ] = ListFormat.LIST,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a launched campaign's list, or any campaign's audit."""
    workspace, target = options.workspace(context), Target(out, force)
    with output.progress_bar() as progress:
        if format is ListFormat.AUDIT:
            exported = workflows.hand_on.export_audit(workspace, name, target, progress)
        else:
            exported = workflows.hand_on.export_list(workspace, name, target)
    show_exported(exported, as_json)
