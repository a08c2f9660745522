"""The terms of a campaign, as the workbench asks for them."""

from collections.abc import Sequence

from planner.common import entry
from planner.planning.offer import Offer
from planner.planning.terms import DEFAULT_DAYS, Terms
from planner.ui.kit.fields import Choice, Entry, Field, Flag, percent_entry, typed


def terms_fields(offers: Sequence[Offer], offer: str, terms: Terms | None) -> list[Field]:
    """With no earlier terms the margin is left empty: a guess at it would decide the plan."""
    return [
        Choice(
            "offer",
            "Offer",
            [(other.name, other) for other in offers],
            next((other for other in offers if other.name == offer), None),
            hint="What to send. Change offers under Offers.",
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
            hint="The share left uncontacted at random, so that the result can be measured.",
        ),
        Flag(
            "everyone",
            "Everyone",
            bool(terms and terms.everyone),
            hint="Include those who are not worth the contact.",
        ),
    ]


def model_fields(models: Sequence[str], terms: Terms | None) -> list[Field]:
    if not models:
        return []
    chosen = terms.model.casefold() if terms else ""
    return [
        Choice(
            "model",
            "Model",
            [("orders", ""), *((name, name) for name in models)],
            next((name for name in models if name.casefold() == chosen), ""),
            hint="Score by past orders, or by a model that you trained.",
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
