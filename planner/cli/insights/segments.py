"""`planner segments`."""

from dataclasses import asdict

import typer

from planner.cli.kit import exhibits, files, options, output
from planner.cli.kit.declared import Commands
from planner.exporting.files import TABLES
from planner.workflows.insights import segments
from planner.workflows.workspace import overview

app = Commands()


@app.command()
def segments_(
    context: typer.Context,
    as_of: options.AsOf = None,
    out: files.CustomersOut = None,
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
        files.announce_table(segments.export(workspace, found, table))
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
