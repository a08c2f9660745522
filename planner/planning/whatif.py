"""The back-of-envelope calculator. Unlike a plan, it credits the campaign with every response."""

from dataclasses import dataclass

from planner.common import figures
from planner.common.entry import require
from planner.common.figures import Money, count, percent


@dataclass(frozen=True)
class WhatIf:
    profit_all: float
    break_even_response: float | None
    contacts_targeted: int | None = None
    profit_targeted: float | None = None

    def lines(self, money: Money) -> list[tuple[str, str]]:
        lines = [("Profit from everyone", money.whole(self.profit_all))]
        if self.profit_targeted is not None and self.contacts_targeted is not None:
            top = f"Profit from the top {count(self.contacts_targeted)}"
            lines.append((top, money.whole(self.profit_targeted)))
        if self.break_even_response is not None:
            lines.append(("Response that breaks even", percent(round(self.break_even_response, 4))))
        return lines


def what_if(
    contacts: int,
    cost: float,
    response: float,
    profit: float,
    top: float | None = None,
    lift_multiple: float | None = None,
) -> WhatIf:
    """Contacting everyone, and only the `top` share, who respond `lift_multiple` times as often."""
    require(contacts >= 0, "The number of contacts must be 0 or more.")
    require(cost >= 0, "The cost per contact must be 0 or more.")
    require(0 <= response <= 1, "The response must be from 0% to 100%.")
    require(
        (top is None) == (lift_multiple is None),
        "Give both the top share (--top) and its multiple (--lift-multiple), or neither.",
    )
    profit_all = round(contacts * (response * profit - cost), 2)
    break_even = cost / profit if profit > 0 else None
    if top is None or lift_multiple is None:
        return WhatIf(profit_all, break_even)

    require(0 < top <= 1, "The top share must be above 0% and at most 100%.")
    most = 1 / max(top, response)
    require(
        0 <= lift_multiple <= most + 1e-9,
        f"The multiple must be from 0 to {figures.number(most, '.3g')}: the top share cannot "
        "hold more than all the responses, or respond more than always.",
    )
    targeted = round(contacts * top * (response * lift_multiple * profit - cost), 2)
    return WhatIf(profit_all, break_even, round(contacts * top), targeted)
