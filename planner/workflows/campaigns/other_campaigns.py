"""What launched campaigns mean for a new one: they wear its effect, and share their holdouts."""

import numpy as np
import pandas as pd

from planner.domain.channel import Channel
from planner.planning.effect import lift
from planner.planning.effect.basis import column
from planner.planning.test_design.holdout import TURN
from planner.store.audiences import audiences, past_contacts
from planner.store.audiences.past_contacts import Launch
from planner.store.campaigns import windows
from planner.store.db.workspace import Transaction
from planner.workflows.audiences.filtering import contact_rules


def bearing_on(
    db: Transaction, customers: "pd.Index[int]", window: range, into_holdouts: bool
) -> pd.DataFrame:
    """Columns for an audience's people: `freshness` for each channel, and those of `Lots`."""
    rules = audiences.rules(db)
    launches = past_contacts.around(db, window, max(lift.WEAR_REACH, rules.reach))
    found = _freshness(launches, customers, window.start)
    running = [each for each in launches if windows.overlap(each.window, window)]
    if running and not into_holdouts:
        found |= _lots(running, customers, window.start)
        # Had they been contacted, a rule would have left them out: they resemble nobody here.
        resting = contact_rules.barred(launches, rules, customers, window.start, held_too=True)
        found["lot"][found["guarded"] & np.logical_or(*resting)] = 1
    return pd.DataFrame(found, customers)


def _freshness(
    launches: list[Launch], customers: "pd.Index[int]", day: int
) -> dict[str, np.ndarray]:
    """The held out count as contacted, so that later campaigns treat both groups alike, and what
    follows a test can still be measured."""
    near = [each for each in launches if abs(each.window.start - day) < lift.WEAR_REACH]
    fresh = {channel: np.ones(len(customers)) for channel in Channel if near}
    for launch in near:
        rows, apart = customers.get_indexer(launch.reached.index), launch.window.start - day
        for channel, left in fresh.items():
            same = (launch.reached["channel"] == channel).to_numpy()
            left[rows[rows >= 0]] *= lift.left_by(apart, same[rows >= 0])
    return {column("freshness", channel): left for channel, left in fresh.items()}


def _lots(running: list[Launch], customers: "pd.Index[int]", day: int) -> dict[str, np.ndarray]:
    lot, chance = np.full(len(customers), np.nan), np.zeros(len(customers))
    guarded = np.zeros(len(customers), bool)
    for launch in running:
        people = launch.people[launch.people.index.isin(customers)]
        rows = customers.get_indexer(people.index)
        lot[rows] = (people["lot"] + TURN * (day - launch.window.start)) % 1
        guarded[rows] |= people["held_out"].to_numpy()
        chance[rows] = np.maximum(chance[rows], 1 - people["probability"])
    return {"lot": lot, "guarded": guarded, "guard_chance": chance}
