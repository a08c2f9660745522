"""Whom the shop's rest days and cap keep from a contact on a given day."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from planner.common.arrays import Flags
from planner.domain.audience import ContactRules
from planner.store.audiences.past_contacts import Launch


def barred(
    launches: Sequence[Launch],
    rules: ContactRules,
    customers: "pd.Index[int]",
    day: int,
    *,
    held_too: bool = False,
) -> tuple[Flags, Flags]:
    """Those who are resting, and those at the cap. Deliveries after the day count too."""
    contacts = [
        (each.window.start, customers.isin(people.index[held_too | ~people["held_out"]]))
        for each in launches
        if abs(each.window.start - day) < rules.reach
        for people in [each.reached]
    ]

    def count(first: int, last: int) -> np.ndarray:
        within = (reached for when, reached in contacts if first <= when <= last)
        return sum(within, np.zeros(len(customers), int))

    resting = count(day - rules.rest_days + 1, day + rules.rest_days - 1) > 0
    capped = np.zeros(len(customers), bool)
    for first in {day, *(when for when, _ in contacts if day - rules.cap_days < when < day)}:
        capped |= (count(first, first + rules.cap_days - 1) >= rules.cap) & bool(rules.cap)
    return resting, capped
