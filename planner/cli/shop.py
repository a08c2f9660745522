"""`planner status` and `planner shop`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from planner import workflows
from planner.cli import options, output
from planner.common import figures
from planner.common.figures import Money

if TYPE_CHECKING:
    from planner.workflows.overview import Totals

app = typer.Typer()


@app.command()
def status(context: typer.Context, as_json: options.Json = False) -> None:
    """Show what the workspace holds."""
    workspace = options.workspace(context)
    shop = workflows.overview.overview(workspace)
    output.notify(shop.notices())
    if as_json:
        extras = {"currency": shop.money.currency, "name": shop.name, "workspace": workspace.path}
        output.print_json(asdict(shop.totals) | extras)
        return
    output.say(
        f"{shop.name} ({workspace.path})" if shop.name else str(workspace.path), style="bold"
    )
    show_totals(shop.totals, shop.money)
    if not shop.totals.customers:
        output.say("Start with `planner import FILE`, or try `planner demo`.")


@app.command("shop")
def describe(
    context: typer.Context,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Printed on reports.")] = None,
    currency: Annotated[
        str | None, typer.Option(metavar="CODE", help="Such as EUR. Nothing is converted.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Set the shop's name and currency."""
    workflows.overview.describe_shop(options.workspace(context), name, currency)
    status(context, as_json)


def show_totals(totals: "Totals", money: Money) -> None:
    rows = [
        ("Customers", f"{totals.customers:,}"),
        ("Orders", f"{totals.orders:,}"),
        ("Net sales", money.exact(totals.sales)),
    ]
    if totals.first_order and totals.last_order:
        rows.append(("First order", figures.day(totals.first_order)))
        rows.append(("Last order", figures.day(totals.last_order)))
    output.table(rows, "<>")
