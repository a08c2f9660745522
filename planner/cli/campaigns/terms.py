"""The options for a campaign's terms, each named after the field of `Terms` that it sets."""

from dataclasses import fields
from typing import Any

import typer

from planner.cli.kit import completion, options
from planner.domain.terms import Terms

OFFER = typer.Option(
    metavar="NAME",
    help="An offer to choose from. Repeat it to compare several.",
    autocompletion=completion.offers,
)
MARGIN = options.share("What you keep of an order, before discounts.")
BUDGET = options.amount("The most to pay out for contacts and set-up.")
AUDIENCE = typer.Option(
    metavar="NAME",
    help="A saved audience. Default: all customers.",
    autocompletion=completion.audiences,
)
HOLDOUT = options.share("The share left uncontacted, to measure against. Default: as recommended.")
MODEL = typer.Option(
    metavar="NAME", help="Score by a trained model.", autocompletion=completion.models
)
ORDER_VALUE = options.amount("One order's value. Default: each one's own.")
EVERYONE = "Include those who are not worth the contact."
PROSPECTS = "They cannot buy unless they are contacted."
SPLIT = "Give out the offers at random, to compare them."
INTO_HOLDOUTS = "Include those a running campaign holds out."


def typed(context: typer.Context) -> dict[str, Any]:
    """The terms that were given."""
    return options.given(**{field.name: context.params[field.name] for field in fields(Terms)})
