"""The back-of-envelope calculator. Unlike a plan, it credits the campaign with every response."""

from dataclasses import dataclass
from typing import Annotated

from planner.common import figures
from planner.common.entry import LARGEST_AMOUNT
from planner.common.options import AMOUNT, COUNT, NUMBER, SHARE, Option, check, options_of


@dataclass(frozen=True)
class Envelope:
    contacts: Annotated[int, Option("Contacts", COUNT, "How many people.")]
    cost: Annotated[float, Option("Cost each", AMOUNT, "The cost of one contact.")]
    response: Annotated[float, Option("Response", SHARE, "The share who respond.")]
    profit: Annotated[
        float,
        Option(
            "Profit each",
            AMOUNT,
            "The profit from one response.",
            within=(-LARGEST_AMOUNT, LARGEST_AMOUNT),
        ),
    ]
    top: Annotated[
        float | None, Option("Top share", SHARE, "The best share, to contact alone.")
    ] = None
    lift_multiple: Annotated[
        float | None,
        Option("Their multiple", NUMBER, "How many times as often the top share responds."),
    ] = None

    def __post_init__(self) -> None:
        check(self)
        top, multiple = (options_of(Envelope)[key] for key in ("top", "lift_multiple"))
        top.require(
            (self.top is None) == (self.lift_multiple is None),
            f"Give both {top} and {multiple}, or neither.",
        )
        top.require(self.top != 0, f"{top} must be above 0%.")
        most = 1 / max(self.top or 1, self.response)
        multiple.require(
            0 <= (self.lift_multiple or 0) <= most + 1e-9,
            f"The multiple must be from 0 to {figures.number(most, '.3g')}: the top share cannot "
            "hold more than all the responses, or respond more than always.",
        )


@dataclass(frozen=True)
class WhatIf:
    profit_all: float
    break_even_response: float | None
    contacts_targeted: int | None = None
    profit_targeted: float | None = None


def what_if(asked: Envelope) -> WhatIf:
    """Contacting everyone, and only the top share."""
    earned = asked.response * asked.profit
    profit_all = round(asked.contacts * (earned - asked.cost), 2)
    break_even = asked.cost / asked.profit if asked.profit > 0 else None
    if asked.top is None or asked.lift_multiple is None:
        return WhatIf(profit_all, break_even)
    targeted = asked.contacts * asked.top
    profit = round(targeted * (earned * asked.lift_multiple - asked.cost), 2)
    return WhatIf(profit_all, break_even, round(targeted), profit)
