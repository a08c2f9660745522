"""`planner compare`."""

from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import exhibits, files, options, output
from planner.cli.kit.declared import Commands, Flags, Given
from planner.importing.parsed import ReadOptions
from planner.measuring.compare.request import CompareRequest
from planner.measuring.compare.results import Comparison
from planner.reports.models.compare import ComparisonWording
from planner.workflows.models import compare

app = Commands()


@app.command()
def compare_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table with a row per person.")],
    given: Annotated[Given, Flags(CompareRequest)],
    report: files.Report = None,
    paper: files.PaperSize = None,
    dates: options.Dates = None,
    decimal: options.Decimal = None,
    encoding: options.Encoding = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Tell whether a past campaign worked, and for whom."""
    pdf = files.checked(report, force, files.PDF)
    reading = ReadOptions(dates=dates, decimal=decimal, encoding=encoding)
    with output.progress_bar() as progress:
        found = compare.compare_file(file, CompareRequest(**given), reading, progress)
    output.notify(found.notices)
    if pdf:
        workspace = options.workspace(context)
        files.announce_pdf(pdf, compare.write_comparison(workspace, found, pdf, paper))
    if as_json:
        output.print_json(_as_json(found))
    else:
        exhibits.show(compare.exhibits(found), found.money)


def _as_json(comparison: Comparison) -> dict[str, object]:
    wording = ComparisonWording(comparison)
    return {
        "verdict": wording.verdict(),
        "warnings": list(wording.warnings()),
        "control": comparison.control,
        "randomised": comparison.randomised,
        "other_results": comparison.other_results,
        "comparisons": [
            {
                "group": "all" if contrast.group is None else contrast.group,
                "overall": contrast.group is None,
                "arm": contrast.arm,
                "people": found.treated.people,
                "control_people": found.control.people,
                "mean": found.treated.mean,
                "control_mean": found.control.mean,
                "difference": found.difference,
                "low": found.low,
                "high": found.high,
                "p_value": found.p_value,
                "p_adjusted": found.p_adjusted,
                "cliffs_delta": found.cliffs_delta,
                "confounded_with": [imbalance.column for imbalance in contrast.confounders],
                "satisfaction": mood and mood.treated.mean,
                "control_satisfaction": mood and mood.control.mean,
                "finding": contrast.finding,
                "advice": wording.advice(contrast),
            }
            for contrast in comparison.contrasts
            for found, mood in [(contrast.estimate, contrast.satisfaction)]
        ],
    }
