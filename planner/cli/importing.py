"""`planner import`."""

from pathlib import Path
from typing import Annotated

import typer

from planner import workflows
from planner.cli import options, output, shop
from planner.common.entry import require
from planner.common.figures import counted
from planner.importing.parsed import DateOrder, DecimalMark, Kind, ReadOptions

app = typer.Typer()

_REJECTS_SHOWN = 5


@app.command("import")
def import_(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="CSV, TSV, gzip or Excel.")],
    kind: Annotated[Kind | None, typer.Option("--as", help="What the files hold.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=COLUMN", help="Name a column. May be repeated."),
    ] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="Day first or month first.")] = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The decimal mark.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1250.")] = None,
    source: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep this system's ids apart from others'.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the result; store nothing.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Import orders or customers: all of the files, or none."""
    reading = ReadOptions(kind, _mapping(columns or []), dates, decimal, encoding, source)
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        imported = workflows.import_files.import_files(
            workspace, files, reading, dry_run=dry_run, progress=progress
        )

    for file in imported.files:
        output.notify(f"{file.name}: {notice}" for notice in file.notices)
        shown = file.rejected[:_REJECTS_SHOWN]
        output.notify(f"{file.name}, line {row.line}: {row.reason}" for row in shown)
        if more := len(file.rejected) - len(shown):
            output.notify([f"{file.name}: {counted(more, 'more row')} rejected."])
    if dry_run:
        output.notify(["This was a dry run: nothing was stored."])
    if as_json:
        output.print_json(
            {
                "added": sum(file.added for file in imported.files),
                "updated": sum(file.updated for file in imported.files),
                "rejected": sum(len(file.rejected) for file in imported.files),
                "rows": sum(file.rows_read for file in imported.files),
            }
        )
        return
    output.say(*(f"{file.name}: {file.summary}" for file in imported.files))
    shop.show_totals(imported.totals, imported.money)


def _mapping(pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        require("=" in pair, f"--map takes FIELD=COLUMN, as in amount=Total, not “{pair}”.")
    return {field.strip(): column for field, _, column in (pair.partition("=") for pair in pairs)}
