"""`planner offer …`."""

from dataclasses import asdict
from typing import Annotated

import typer

from planner.cli.kit import completion, hints, options, output
from planner.cli.kit.declared import Commands, Flags, Given, cleared
from planner.cli.kit.options import Json, NewName
from planner.domain.offer import Offer
from planner.reports import offers as wording
from planner.workflows import offers
from planner.workflows.workspace import overview

app = Commands(name="offer", help="Add, list, edit, copy and delete offers.", no_args_is_help=True)

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="The offer.", autocompletion=completion.offers)
]


@app.command()
def add(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The offer.")],
    given: Annotated[Given, Flags(Offer)],
    as_json: Json = False,
) -> None:
    """Add an offer: what you send, what it costs and what it gives away."""
    offer = Offer(name, **given)
    _show(context, offers.add_offer(options.workspace(context), offer), as_json)
    if not as_json:
        hints.after_offer(offer.name)


@app.command()
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the offers."""
    saved = offers.list_offers(options.workspace(context))
    if as_json:
        output.print_json({"offers": [asdict(offer) for offer in saved]})
    elif saved:
        _table(context, saved)
    else:
        output.say("No offers yet. Make one with `planner offer add`.")


@app.command()
def edit(
    context: typer.Context,
    name: Name,
    given: Annotated[Given, Flags(Offer, to_change=True)],
    rename: options.Rename = None,
    clear: options.Clear = None,
    as_json: Json = False,
) -> None:
    """Change an offer, for drafts but not for launched campaigns."""
    changes = cleared(Offer, clear) | given | options.given(name=rename)
    _show(context, offers.change_offer(options.workspace(context), name, changes), as_json)


@app.command()
def copy(context: typer.Context, name: Name, new_name: NewName, as_json: Json = False) -> None:
    """Copy an offer under a new name."""
    _show(context, offers.copy_offer(options.workspace(context), name, new_name), as_json)


@app.command()
def delete(context: typer.Context, name: Name) -> None:
    """Delete an offer that no campaign has."""
    offers.delete_offer(options.workspace(context), name)
    output.notify([f"Deleted “{name}”."])


def _show(context: typer.Context, offer: Offer, as_json: bool) -> None:
    if as_json:
        output.print_json(asdict(offer))
    else:
        _table(context, [offer])


def _table(context: typer.Context, offers: list[Offer]) -> None:
    money = overview.overview(options.workspace(context)).money
    output.table(
        [wording.row(offer, money) for offer in offers],
        wording.ALIGNMENT,
        wording.COLUMNS,
    )
