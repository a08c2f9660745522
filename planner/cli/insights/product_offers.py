"""`planner takers`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from planner.cli.kit import exhibits, options, output
from planner.cli.kit.declared import Commands, Flags, Given
from planner.cli.kit.files import checked, show_exported
from planner.common.errors import InputError
from planner.common.options import options_of
from planner.domain.goods import GoodsKind, one_of
from planner.domain.offer import Offer
from planner.domain.terms import DEFAULT_DAYS
from planner.exporting.files import TABLES
from planner.workflows.insights import product_offers
from planner.workflows.workspace import overview

app = Commands()

_GOODS = Flags(options_of(Offer)[kind] for kind in GoodsKind)


@app.command()
def takers(
    context: typer.Context,
    given: Annotated[Given, _GOODS],
    days: options.Days = DEFAULT_DAYS,
    as_of: options.AsOf = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every customer's chances.")
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Rank who would take an offer on a product or a range."""
    goods = one_of(*map(given.get, GoodsKind))
    if goods is None:
        raise InputError("Say what the offer is on, with --product, --brand or --category.")
    target = checked(out, force, TABLES)
    workspace = options.workspace(context)
    with output.progress_bar() as progress:
        found = product_offers.find_takers(workspace, goods, days, as_of, progress)
    exported = product_offers.export_takers(workspace, found, target) if target else None
    shop, result = overview.overview(workspace), found.takers
    output.notify(shop.notices(result.as_of))
    if not as_json:
        exhibits.show(found.exhibits(shop.money), shop.money)
        if exported:
            output.say("")
            show_exported(exported, as_json=False)
        return
    output.notify(exported.notices if exported else ())
    output.print_json(
        {
            result.goods.kind: result.goods.name,
            "as_of": result.as_of,
            "days": result.days,
            "customers": len(result.customers),
            "buyers_anyway": result.buyers_anyway,
            "learned_from": result.source,
            "past_offers": result.past_offers,
            "auc": asdict(result.check) if result.check else None,
            "warnings": result.cautions,
        }
        | ({"file": exported.path, "rows": exported.rows} if exported else {})
    )
