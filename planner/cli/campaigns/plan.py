"""From a plan to its launch and its report."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.campaigns import plan_output, terms
from planner.cli.kit import files, hints, options, output
from planner.cli.kit.options import CampaignName, Force, Json, amount, count, share
from planner.common.figures import Money
from planner.domain.terms import DEFAULT_DAYS, Terms
from planner.exporting.files import Target
from planner.planning.whatif import what_if
from planner.workflows.campaigns import campaigns, plan, report

app = typer.Typer()


@app.command("plan")
def plan_(
    context: typer.Context,
    name: CampaignName,
    offer: Annotated[list[str], terms.OFFER],
    margin: Annotated[float, terms.MARGIN],
    budget: Annotated[float | None, terms.BUDGET] = None,
    audience: Annotated[str | None, terms.AUDIENCE] = None,
    days: options.Days = DEFAULT_DAYS,
    as_of: options.AsOf = None,
    holdout: Annotated[float | None, terms.HOLDOUT] = None,
    everyone: Annotated[bool, typer.Option("--everyone", help=terms.EVERYONE)] = False,
    split: Annotated[bool, typer.Option("--split", help=terms.SPLIT)] = False,
    into_holdouts: Annotated[
        bool, typer.Option("--into-holdouts", help=terms.INTO_HOLDOUTS)
    ] = False,
    model: Annotated[str | None, terms.MODEL] = None,
    order_value: Annotated[float | None, terms.ORDER_VALUE] = None,
    prospects: Annotated[bool, typer.Option("--prospects", help=terms.PROSPECTS)] = False,
    as_json: Json = False,
) -> None:
    """Choose whom to contact, and save a draft."""
    asked = Terms(**terms.typed(context))
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        campaign = plan.draft(workspace, name, offer, asked, progress=progress)
    plan_output.show_saved(workspace, campaign, as_json)


@app.command()
def launch(
    context: typer.Context,
    name: CampaignName,
    date: Annotated[date | None, options.day("The day of delivery. Default: today.")] = None,
    as_json: Json = False,
) -> None:
    """Fix a draft's list, holdout and forecast. It sends nothing."""
    workspace = options.workspace(context)
    outdated = campaigns.get_campaign(workspace, name).outdated
    with output.progress_bar() as progress:
        campaign = plan.launch(workspace, name, date, progress)
    if outdated:
        output.notify(["The data or the offer had changed, so the draft was planned again first."])
    plan_output.show_saved(workspace, campaign, as_json, brief=True)
    if not as_json:
        hints.after_launch(campaign)


@app.command("report")
def report_(
    context: typer.Context,
    name: CampaignName,
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write it.")],
    paper: files.PaperSize = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a campaign's PDF, with no personal details in it."""
    workspace, target = options.workspace(context), Target(out, force)
    target.check(files.PDF)
    with output.progress_bar() as progress:
        notices = report.write_report(workspace, name, target, paper, progress)
    output.notify(notices)
    if as_json:
        output.print_json({"file": out})
    else:
        output.say(f"Wrote {out}.")


@app.command()
def whatif(
    contacts: Annotated[int, count("How many people.")],
    cost: Annotated[float, amount("The cost of one contact.")],
    response: Annotated[float, share("The share who respond.")],
    profit: Annotated[float, amount("The profit from one response.")],
    top: Annotated[float | None, share("The best share, to contact alone.")] = None,
    lift_multiple: Annotated[
        float | None, options.number("How many times as often they respond.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Work out a campaign on the back of an envelope."""
    result = what_if(contacts, cost, response, profit, top, lift_multiple)
    if as_json:
        output.print_json(asdict(result))
    else:
        output.table(result.lines(Money()), "<>")
