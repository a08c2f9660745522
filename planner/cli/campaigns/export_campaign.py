"""`planner export`."""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import files, hints, options, output
from planner.cli.kit.declared import Commands
from planner.cli.kit.options import CampaignName, Force, Json
from planner.common.entry import require
from planner.exporting.files import Target
from planner.exporting.formats import Format
from planner.exporting.sheets import Nudge, Sheet
from planner.workflows.campaigns import campaigns, export_campaign

app = Commands()

OUT = typer.Option(metavar="FILE", help="A .csv, .tsv, .csv.gz or .xlsx file; .pdf for labels.")
FORMAT = typer.Option(
    case_sensitive=False,
    help="Labels are for post, Mailchimp and Klaviyo for e-mail. An audit is for checking. "
    "Default: labels for a .pdf, else the list.",
)
SHEET = typer.Option(
    case_sensitive=False, help="The Avery sheet. Default: 5160 for dollars, else L7160."
)
NUDGE = typer.Option(
    parser=options.number("").parser,
    metavar="ACROSS DOWN",
    help="Move the labels right and down, in mm; negative for left and up.",
)
RECOMMEND = typer.Option(metavar="N", help="Add columns with each customer's next N products.")
TEST_PAGE = typer.Option("--test-page", help="Write one sheet of outlines, to check the printer.")


@app.command()
def export(
    context: typer.Context,
    name: CampaignName,
    out: Annotated[Path, OUT],
    format: Annotated[Format | None, FORMAT] = None,
    recommend: Annotated[int | None, RECOMMEND] = None,
    sheet: Annotated[Sheet | None, SHEET] = None,
    nudge: Annotated[tuple[float, float] | None, NUDGE] = None,
    test_page: Annotated[bool, TEST_PAGE] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a launched campaign's list or labels, or an audit."""
    pdf = out.suffix.lower() in files.PDF
    format = format or (Format.LABELS if pdf else Format.LIST)
    if format is not Format.LABELS:
        require(
            not (sheet or nudge or test_page),
            "--sheet, --nudge and --test-page need --format labels.",
        )
        require(not pdf, "Only --format labels writes a PDF. For a table, name a .csv file.")
    require(
        recommend is None or format not in (Format.LABELS, Format.AUDIT),
        "--recommend needs --format list, mailchimp or klaviyo.",
    )
    shift = Nudge(*nudge or ())
    workspace, target = options.workspace(context), Target(out, force)
    with output.progress_bar() as progress:
        if test_page:
            exported = export_campaign.export_test_page(workspace, name, target, sheet, shift)
        elif format is Format.LABELS:
            exported = export_campaign.export_labels(
                workspace, name, target, sheet, shift, progress
            )
        elif format is Format.AUDIT:
            exported = export_campaign.export_audit(workspace, name, target, progress)
        else:
            exported = export_campaign.export_list(
                workspace, name, target, format, recommend, progress
            )
    files.show_exported(exported, as_json)
    if not (as_json or test_page or format is Format.AUDIT):
        hints.after_export(campaigns.get_campaign(workspace, name))
