"""`planner feedback`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import exhibits, options, output
from planner.cli.kit.declared import Commands
from planner.cli.kit.files import show_exported
from planner.common.figures import Money
from planner.exporting.files import Target
from planner.reports.insights import feedback as wording
from planner.workflows.insights import feedback

app = Commands()


@app.command()
def feedback_(
    context: typer.Context,
    like: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Find the messages most like this.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="With --like, how many.")] = 10,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every message, with its mood.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show the mood and the main complaints."""
    workspace = options.workspace(context)
    if out:
        show_exported(feedback.export_feedback(workspace, Target(out, force)), as_json)
    elif like is not None:
        found = feedback.finder(workspace)(like, top)
        if as_json:
            output.print_json({"messages": [asdict(message) for message in found]})
        elif found:
            output.table(map(wording.message_row, found), "<<<<", wording.COLUMNS)
        else:
            output.say("No message is like that.")
    else:
        digest = feedback.digest(workspace)
        if as_json:
            output.print_json(
                {key: part for key, part in asdict(digest).items() if key != "latest"}
            )
        else:
            exhibits.show(wording.exhibits(digest), Money())
