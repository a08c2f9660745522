"""The terms of a campaign, as the workbench asks for them."""

from collections.abc import Sequence

from planner.common import entry
from planner.planning.offer import Offer
from planner.planning.terms import DEFAULT_DAYS, Terms
from planner.ui.kit.fields import Choice, Entry, Field, Flag, Several, percent_entry, typed


def terms_fields(
    offers: Sequence[Offer], chosen: Sequence[str], audiences: Sequence[str], terms: Terms | None
) -> list[Field]:
    """With no earlier terms the margin is left empty: a guess at it would decide the plan."""
    return [
        Several(
            "offers",
            "Offers",
            [(offer.name, offer) for offer in offers],
            [offer for offer in offers if offer.name in chosen] or offers[:1],
            hint="Space ticks one. Each person gets the one that earns most.",
        ),
        percent_entry(
            "margin",
            "Margin",
            terms.margin if terms else None,
            hint="What you keep of an order's value, before any discount.",
        ),
        Entry(
            "budget",
            "Budget",
            entry.amount,
            typed(terms.budget if terms else None),
            "no limit",
            hint="The most to pay out for contacts and set-up.",
        ),
        *_named("audience", "Audience", "all", audiences, terms.audience if terms else ""),
        Entry(
            "days",
            "Window",
            entry.whole_number,
            str(terms.days if terms else DEFAULT_DAYS),
            hint="For how long orders count: 7 to 365 days.",
            unit="days",
        ),
        Entry(
            "as_of",
            "As of",
            entry.day,
            str(terms.as_of or "") if terms else "",
            "latest",
            hint="YYYY-MM-DD. Only what happened up to this day is used.",
        ),
        percent_entry(
            "holdout",
            "Holdout",
            terms.holdout if terms else None,
            blank="advised",
            hint="The share left uncontacted at random, so that the result can be measured.",
        ),
        Flag(
            "everyone",
            "Everyone",
            bool(terms and terms.everyone),
            hint="Include those who are not worth the contact.",
        ),
        Flag("split", "Split", bool(terms and terms.split), hint="Give out the offers at random."),
        Flag(
            "into_holdouts",
            "Held out",
            bool(terms and terms.into_holdouts),
            hint="Include those whom a running campaign holds out. This blurs its result.",
        ),
    ]


def model_fields(models: Sequence[str], terms: Terms | None) -> list[Field]:
    if not models:
        return []
    return [
        *_named("model", "Model", "orders", models, terms.model if terms else ""),
        Entry(
            "order_value",
            "An order",
            entry.amount,
            typed(terms.order_value if terms else None),
            "their own",
            hint="What one order is worth. Needed for people with no orders.",
        ),
        Flag(
            "prospects",
            "Prospects",
            bool(terms and terms.prospects),
            hint="They cannot buy unless they are contacted.",
        ),
    ]


def _named(key: str, label: str, usual: str, names: Sequence[str], now: str) -> list[Field]:
    """A choice among saved things, if there are any."""
    options = [(usual, ""), *((name, name) for name in names)]
    chosen = next((name for name in names if name.casefold() == now.casefold()), "")
    return [Choice(key, label, options, chosen)] if names else []
