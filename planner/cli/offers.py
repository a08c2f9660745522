"""`planner offer …`."""

from dataclasses import asdict, fields
from enum import StrEnum
from typing import Annotated, Any

import typer

from planner.cli.insights.product_offers import Brand, Category, Product
from planner.cli.kit import completion, hints, options, output
from planner.cli.kit.channels import channel_option
from planner.cli.kit.options import Json, NewName, amount, count, share
from planner.common import entry
from planner.domain.channel import Channel
from planner.domain.goods import Kind
from planner.domain.offer import Offer
from planner.workflows import listings, offers
from planner.workflows.workspace import overview

app = typer.Typer(help="Add, list, edit, copy and delete offers.", no_args_is_help=True)

_CHANNEL = channel_option("How it is sent: mail is by post, and other needs only an id.")
_COST = amount("The cost of one contact.")

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="The offer.", autocompletion=completion.offers)
]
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
MinContacts = Annotated[int | None, count("The printer's minimum run.")]
PriceBreaks = Annotated[
    list[str] | None,
    typer.Option(metavar="N=X", help="From N contacts, each costs X. May be repeated."),
]
Gift = Annotated[float | None, amount("What a gift with the order costs you.")]
Points = Annotated[float | None, share("What reward points cost you, of the order.")]
MinSpend = Annotated[float | None, amount("The least order that earns the reward.")]
Payment = Annotated[float | None, amount("What a sponsor pays you for each response.")]
Code = Annotated[str | None, typer.Option(metavar="TEXT", help="The code, for the list.")]


class Clearable(StrEnum):
    LIFT = "lift"
    MAX_CONTACTS = "max-contacts"
    PRICE_BREAKS = "price-breaks"
    GOODS = "goods"


_CLEARED: dict[Clearable, dict[str, object]] = {
    Clearable.LIFT: {"lift": None},
    Clearable.MAX_CONTACTS: {"max_contacts": None},
    Clearable.PRICE_BREAKS: {"price_breaks": ()},
    Clearable.GOODS: {kind.value: "" for kind in Kind},
}


@app.command()
def add(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The offer.")],
    channel: Annotated[Channel, _CHANNEL],
    cost: Annotated[float, _COST],
    setup: Setup = None,
    percent_off: PercentOff = None,
    amount_off: AmountOff = None,
    use: Use = None,
    lift: Lift = None,
    max_contacts: MaxContacts = None,
    min_contacts: MinContacts = None,
    price_break: PriceBreaks = None,
    gift: Gift = None,
    points: Points = None,
    min_spend: MinSpend = None,
    payment: Payment = None,
    code: Code = None,
    product: Product = None,
    brand: Brand = None,
    category: Category = None,
    as_json: Json = False,
) -> None:
    """Add an offer: what you send, what it costs and what it gives away."""
    offer = Offer(**_typed(context))
    _show(context, offers.add_offer(options.workspace(context), offer), as_json)
    if not as_json:
        hints.after_offer(offer.name)


@app.command("list")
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
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="A new name.")] = None,
    channel: Annotated[Channel | None, _CHANNEL] = None,
    cost: Annotated[float | None, _COST] = None,
    setup: Setup = None,
    percent_off: PercentOff = None,
    amount_off: AmountOff = None,
    use: Use = None,
    lift: Lift = None,
    max_contacts: MaxContacts = None,
    min_contacts: MinContacts = None,
    price_break: PriceBreaks = None,
    gift: Gift = None,
    points: Points = None,
    min_spend: MinSpend = None,
    payment: Payment = None,
    code: Code = None,
    product: Product = None,
    brand: Brand = None,
    category: Category = None,
    clear: Annotated[list[Clearable] | None, typer.Option(help="Go back to the default.")] = None,
    as_json: Json = False,
) -> None:
    """Change an offer, for drafts but not for launched campaigns."""
    cleared = {field: blank for each in clear or () for field, blank in _CLEARED[each].items()}
    changes = cleared | options.given(**_typed(context) | {"name": rename})
    changed = offers.change_offer(options.workspace(context), name, changes)
    _show(context, changed, as_json)


@app.command()
def copy(context: typer.Context, name: Name, new_name: NewName, as_json: Json = False) -> None:
    """Copy an offer under a new name."""
    _show(context, offers.copy_offer(options.workspace(context), name, new_name), as_json)


@app.command()
def delete(context: typer.Context, name: Name) -> None:
    """Delete an offer that no campaign has."""
    offers.delete_offer(options.workspace(context), name)
    output.notify([f"Deleted “{name}”."])


def _typed(context: typer.Context) -> dict[str, Any]:
    """The options that were given, each named after the field of `Offer` that it sets."""
    values = options.given(**{f.name: context.params.get(f.name) for f in fields(Offer)})
    if breaks := context.params["price_break"]:
        values["price_breaks"] = entry.price_breaks(" ".join(breaks))
    return values


def _show(context: typer.Context, offer: Offer, as_json: bool) -> None:
    if as_json:
        output.print_json(asdict(offer))
    else:
        _table(context, [offer])


def _table(context: typer.Context, offers: list[Offer]) -> None:
    money = overview.overview(options.workspace(context)).money
    output.table(
        [listings.offer_row(offer, money) for offer in offers],
        listings.ALIGNMENT,
        listings.OFFER_COLUMNS,
    )
