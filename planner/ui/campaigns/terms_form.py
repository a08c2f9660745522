"""The terms of a campaign, as the workbench asks for them."""

from collections.abc import Sequence

from planner.common import entry
from planner.planning.terms import DEFAULT_DAYS, DEFAULT_HOLDOUT, Offer, Terms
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
            terms.holdout if terms else DEFAULT_HOLDOUT,
            hint="The share left uncontacted at random, so that the result can be measured.",
        ),
        Flag(
            "everyone",
            "Everyone",
            bool(terms and terms.everyone),
            hint="Include those who are not worth the contact.",
        ),
    ]
