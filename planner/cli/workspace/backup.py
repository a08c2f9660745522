"""`planner backup`, `planner restore` and `planner check`."""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import options, output
from planner.cli.kit.declared import Commands
from planner.cli.workspace import shop
from planner.exporting.files import Target
from planner.workflows.workspace import backup, places

app = Commands()


@app.command()
def backup_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.db", help="Where to write it.")],
    force: options.Force = False,
) -> None:
    """Save a copy of the workspace."""
    backup.back_up(options.workspace(context), Target(file, force))
    output.say(f"Wrote {file}.")


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE.db", help="The backup.")],
    as_json: options.Json = False,
) -> None:
    """Go back to a backup, keeping today's opt-outs and erasures."""
    restored = backup.restore(places.workspace_path(context.obj), file)
    output.notify(restored.notices)
    shop.status(context, as_json)


@app.command()
def check(context: typer.Context) -> None:
    """Look for damage in the whole workspace."""
    workspace = options.workspace(context)
    workspace.check()
    output.say(f"Found no damage in {workspace.path}.")
