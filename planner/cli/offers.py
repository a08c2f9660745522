"""`planner offer …`."""

from dataclasses import asdict, replace
from enum import StrEnum
from typing import Annotated

import typer

from planner import workflows
from planner.cli import options, output
from planner.cli.options import Json, NewName, amount, count, share
from planner.common.channel import Channel
from planner.planning.offer import Offer

app = typer.Typer(help="Add, list, edit, copy and delete offers.", no_args_is_help=True)

_CHANNEL = typer.Option(case_sensitive=False, help="How it is sent. `other` needs only an id.")
_COST = amount("The cost of one contact.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The offer.")]
Setup = Annotated[float | None, amount("A one-off cost, such as design.")]
PercentOff = Annotated[float | None, share("A discount on the order.")]
AmountOff = Annotated[float | None, amount("A fixed discount instead.")]
Use = Annotated[
    float | None, share("How many of those who would order anyway use the code. Default: 50%.")
]
Lift = Annotated[
    float | None,
    share("The rise in the odds of ordering. Default: 30%, and more with a discount."),
]
MaxContacts = Annotated[int | None, count("The most people to send it to.")]


class Clearable(StrEnum):
    LIFT = "lift"
    MAX_CONTACTS = "max-contacts"


@app.command()
def add(
    context: typer.Context,
    name: Name,
    channel: Annotated[Channel, _CHANNEL],
    cost: Annotated[float, _COST],
    setup: Setup = None,
    percent_off: PercentOff = None,
    amount_off: AmountOff = None,
    use: Use = None,
    lift: Lift = None,
    max_contacts: MaxContacts = None,
    as_json: Json = False,
) -> None:
    """Add an offer: what you send, what it costs and what it gives away."""
    extras = options.given(setup=setup, percent_off=percent_off, amount_off=amount_off, use=use)
    offer = Offer(name, channel, cost, lift=lift, max_contacts=max_contacts, **extras)
    _show(context, workflows.offers.add_offer(options.workspace(context), offer), as_json)


@app.command("list")
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the offers."""
    offers = workflows.offers.list_offers(options.workspace(context))
    if as_json:
        output.print_json({"offers": [asdict(offer) for offer in offers]})
    elif offers:
        _table(context, offers)
    else:
        output.say("No offers yet. Make one with `planner offer add`.")


@app.command()
def edit(
    context: typer.Context,
    name: Name,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="A new name.")] = None,
    channel: Annotated[Channel | None, _CHANNEL] = None,
    cost: Annotated[float | None, _COST] = None,
    setup: Setup = None,
    percent_off: PercentOff = None,
    amount_off: AmountOff = None,
    use: Use = None,
    lift: Lift = None,
    max_contacts: MaxContacts = None,
    clear: Annotated[list[Clearable] | None, typer.Option(help="Go back to the default.")] = None,
    as_json: Json = False,
) -> None:
    """Change an offer, for drafts but not for launched campaigns."""
    changes = options.given(
        name=rename,
        channel=channel,
        cost=cost,
        setup=setup,
        use=use,
        lift=lift,
        max_contacts=max_contacts,
    )
    for field in clear or []:
        changes[field.name.lower()] = None
    if percent_off is not None or amount_off is not None:
        changes |= {"percent_off": percent_off or 0.0, "amount_off": amount_off or 0.0}
    workspace = options.workspace(context)
    offer = replace(workflows.offers.get_offer(workspace, name), **changes)
    _show(context, workflows.offers.edit_offer(workspace, name, offer), as_json)


@app.command()
def copy(context: typer.Context, name: Name, new_name: NewName, as_json: Json = False) -> None:
    """Copy an offer under a new name."""
    _show(context, workflows.offers.copy_offer(options.workspace(context), name, new_name), as_json)


@app.command()
def delete(context: typer.Context, name: Name) -> None:
    """Delete an offer that no campaign has."""
    workflows.offers.delete_offer(options.workspace(context), name)
    output.notify([f"Deleted “{name}”."])


def _show(context: typer.Context, offer: Offer, as_json: bool) -> None:
    if as_json:
        output.print_json(asdict(offer))
    else:
        _table(context, [offer])


def _table(context: typer.Context, offers: list[Offer]) -> None:
    money = workflows.overview.overview(options.workspace(context)).money
    output.table(
        [workflows.listings.offer_row(offer, money) for offer in offers],
        workflows.listings.ALIGNMENT,
        workflows.listings.OFFER_COLUMNS,
    )
