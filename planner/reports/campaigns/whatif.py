"""The back-of-envelope calculator's answer."""

from planner.common.figures import Money, count, percent
from planner.planning.whatif import WhatIf


def lines(result: WhatIf, money: Money) -> list[tuple[str, str]]:
    found = [("Profit from everyone", money.whole(result.profit_all))]
    if result.profit_targeted is not None and result.contacts_targeted is not None:
        top = f"Profit from the top {count(result.contacts_targeted)}"
        found.append((top, money.whole(result.profit_targeted)))
    if result.break_even_response is not None:
        found.append(("Response that breaks even", percent(round(result.break_even_response, 4))))
    return found
