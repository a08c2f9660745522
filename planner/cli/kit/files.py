"""The options that name a file's columns or ask for a PDF, and the account of what was written."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import output
from planner.cli.kit.declared import flag
from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.importing.parsed import MAP
from planner.workflows import listings

PDF = (".pdf",)

Report = Annotated[Path | None, typer.Option(metavar="FILE.pdf", help="Also write a PDF.")]
CustomersOut = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also write a row per customer: .csv, .tsv or .xlsx."),
]
PaperSize = Annotated[
    Paper | None, typer.Option(case_sensitive=False, help="Default: Letter for dollars, else A4.")
]
Columns = Annotated[list[str] | None, flag(MAP)]


def checked(path: Path | None, force: bool, suffixes: tuple[str, ...]) -> Target | None:
    """Refuses a file that cannot be written before the slow work, not after it."""
    target = Target(path, force) if path else None
    if target:
        target.check(suffixes)
    return target


def show_exported(exported: Exported, as_json: bool) -> None:
    output.notify(exported.notices)
    if as_json:
        output.print_json({"file": exported.path, "rows": exported.rows})
    else:
        output.say(listings.written(exported))


def announce_table(exported: Exported) -> None:
    output.notify([listings.written(exported), *exported.notices])


def announce_pdf(target: Target, notices: Iterable[str]) -> None:
    output.notify([*notices, f"Wrote {target.path}."])
