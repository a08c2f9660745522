"""The terms of a campaign, as the workbench asks for them."""

from collections.abc import Sequence

from planner.common import entry
from planner.common.figures import typed
from planner.domain.offer import Offer
from planner.domain.terms import DEFAULT_DAYS, Terms
from planner.ui.kit.fields import Choice, Entry, Field, Flag, Several, percent_entry
from planner.ui.shared.fields import as_of_field, window_field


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
            hint="What you keep of an order after the cost of its goods, before any discount.",
        ),
        Entry(
            "budget",
            "Budget",
            entry.amount,
            typed(terms.budget if terms else None),
            "no limit",
            hint="The most to pay out for contacts and set-up.",
        ),
        Choice(
            "audience",
            "Audience",
            [("all", ""), *((name, name) for name in audiences)],
            _spelled(terms.audience if terms else "", audiences),
            hint="Whom to choose from. Make your own in the Audiences tab.",
        ),
        window_field(terms.days if terms else DEFAULT_DAYS),
        as_of_field(terms.as_of if terms else None),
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
        Flag(
            "split",
            "A/B test",
            bool(terms and terms.split),
            hint="Give out the offers at random, to find which works best.",
        ),
        Flag(
            "into_holdouts",
            "Overlap",
            bool(terms and terms.into_holdouts),
            hint="Include those whom a running campaign holds out. This blurs its result.",
        ),
    ]


def model_fields(models: Sequence[str], terms: Terms | None) -> list[Field]:
    if not models:
        return []
    return [
        Choice(
            "model",
            "Model",
            [("built-in", ""), *((name, name) for name in models)],
            _spelled(terms.model if terms else "", models),
            hint="The built-in one goes by orders. Yours goes by its own columns.",
        ),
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


def _spelled(name: str, names: Sequence[str]) -> str:
    return next((each for each in names if each.casefold() == name.casefold()), "")
