"""From a plan to its launch and its report."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner import workflows
from planner.cli import completion, options, output, plan_output
from planner.cli.options import CampaignName, Force, Json, amount, count, share
from planner.common.figures import Money
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.planning.terms import DEFAULT_DAYS, Terms
from planner.planning.whatif import what_if

if TYPE_CHECKING:
    from planner.workflows.campaigns import Campaign
    from planner.workflows.opening import Workspace

app = typer.Typer()

MARGIN = share("What you keep of an order, before discounts.")
BUDGET = amount("The most to pay out for contacts and set-up.")
AUDIENCE = typer.Option(
    metavar="NAME",
    help="A saved audience. Default: all customers.",
    autocompletion=completion.audiences,
)
HOLDOUT = share("The share left uncontacted, to measure against. Default: as recommended.")


@app.command()
def plan(
    context: typer.Context,
    name: CampaignName,
    offer: Annotated[
        list[str],
        typer.Option(
            metavar="NAME",
            help="An offer to choose from. May be repeated.",
            autocompletion=completion.offers,
        ),
    ],
    margin: Annotated[float, MARGIN],
    budget: Annotated[float | None, BUDGET] = None,
    days: options.Days = DEFAULT_DAYS,
    as_of: options.AsOf = None,
    holdout: Annotated[float | None, HOLDOUT] = None,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="Include those who are not worth the contact.")
    ] = False,
    model: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Score by a trained model.", autocompletion=completion.models
        ),
    ] = "",
    order_value: Annotated[
        float | None, amount("One order's value. Default: each one's own.")
    ] = None,
    prospects: Annotated[
        bool, typer.Option("--prospects", help="They cannot buy unless they are contacted.")
    ] = False,
    split: Annotated[
        bool, typer.Option("--split", help="Give out the offers at random, to compare them.")
    ] = False,
    audience: Annotated[str, AUDIENCE] = "",
    into_holdouts: Annotated[
        bool, typer.Option("--into-holdouts", help="Include those a running campaign holds out.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Choose whom to contact, and save a draft."""
    terms = Terms(
        margin,
        budget,
        days,
        as_of,
        holdout,
        everyone,
        model,
        order_value,
        prospects,
        split,
        audience,
        into_holdouts,
    )
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        campaign = workflows.plan.draft(workspace, name, offer, terms, progress=progress)
    show_campaign(workspace, campaign, as_json)


@app.command()
def launch(
    context: typer.Context,
    name: CampaignName,
    date: Annotated[date | None, options.day("The day of delivery. Default: today.")] = None,
    as_json: Json = False,
) -> None:
    """Freeze a draft's list, holdout and forecast."""
    workspace = options.workspace(context)
    outdated = workflows.campaigns.get_campaign(workspace, name).outdated
    with output.progress_bar() as progress:
        campaign = workflows.plan.launch(workspace, name, date, progress)
    if outdated:
        output.notify(["The data or the offer had changed, so the draft was planned again first."])
    show_campaign(workspace, campaign, as_json)


@app.command()
def report(
    context: typer.Context,
    name: CampaignName,
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write it.")],
    paper: Annotated[
        Paper | None,
        typer.Option(case_sensitive=False, help="Default: Letter for dollars, else A4."),
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a campaign's PDF, with no personal details in it."""
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        notices = workflows.report.write_report(
            workspace, name, Target(out, force), paper, progress
        )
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
    lift_multiple: Annotated[float | None, amount("How many times as often they respond.")] = None,
    as_json: Json = False,
) -> None:
    """Work out a campaign on the back of an envelope."""
    result = what_if(contacts, cost, response, profit, top, lift_multiple)
    if as_json:
        output.print_json(asdict(result))
    else:
        output.table(result.lines(Money()), "<>")


def show_campaign(workspace: "Workspace", campaign: "Campaign", as_json: bool) -> None:
    shop = workflows.overview.overview(workspace)
    output.notify(shop.notices(campaign.forecast.outlook.as_of, campaign.delivery))
    output.notify(campaign.forecast.warnings)
    plan_output.show(campaign, shop.money, as_json)
