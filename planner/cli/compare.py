"""`planner compare`."""

from pathlib import Path
from typing import Annotated

import typer

from planner import workflows
from planner.cli import exhibits, options, output
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.importing.parsed import DateOrder, DecimalMark, ReadOptions
from planner.measuring.compare.results import Comparison
from planner.measuring.compare.wording import Wording

app = typer.Typer()


@app.command()
def compare(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table with a row per person.")],
    outcome: Annotated[str, typer.Option(metavar="COL", help="An amount, or yes and no.")],
    arm: Annotated[str, typer.Option(metavar="COL", help="Says who got what.")],
    control: Annotated[str, typer.Option(metavar="VALUE", help="The arm to compare against.")],
    by: Annotated[
        str | None, typer.Option(metavar="COL", help="Also compare within each of its groups.")
    ] = None,
    before: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="Recorded before the campaign. May be repeated."),
    ] = None,
    after: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="Another result of the campaign. May be repeated."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="Also write a PDF.")
    ] = None,
    paper: Annotated[
        Paper | None,
        typer.Option(case_sensitive=False, help="Default: Letter for dollars, else A4."),
    ] = None,
    dates: Annotated[DateOrder | None, typer.Option(help="Day first or month first.")] = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The decimal mark.")] = None,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Such as cp1250.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Tell whether a past campaign worked, and for whom."""
    if report:
        Target(report, force).check((".pdf",))
    reading = ReadOptions(dates=dates, decimal=decimal, encoding=encoding)
    with output.progress_bar() as progress:
        found = workflows.compare.compare_file(
            file,
            outcome,
            arm,
            control,
            by,
            reading,
            progress,
            before=before or (),
            after=after or (),
        )
    output.notify(found.notices)
    if report:
        workspace, target = options.workspace(context), Target(report, force)
        notices = workflows.compare.write_comparison(workspace, found, target, paper)
        output.notify([*notices, f"Wrote {report}."])
    if as_json:
        output.print_json(_as_json(found))
    else:
        exhibits.show(workflows.compare.exhibits(found), found.money)


def _as_json(comparison: Comparison) -> dict[str, object]:
    wording = Wording(comparison)
    return {
        "verdict": wording.verdict(),
        "warnings": list(wording.warnings()),
        "control": comparison.control,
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
