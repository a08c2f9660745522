"""Everyone who could get an offer, and what each offer is worth with them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.common.channel import Channel
from planner.planning.basis import Assumed, Basis
from planner.planning.lift import Floats
from planner.planning.money import Stakes
from planner.planning.offer import Offer
from planner.planning.results import Obstacle, Removed
from planner.scoring.results import Outlook

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NOTHING = -1
"""The offer of someone who gets none."""
CLOSED = (Obstacle.OPTED_OUT, Obstacle.NO_DETAILS, Obstacle.NO_CONSENT)


def destination(channel: Channel) -> str:
    """A column of an audience's people."""
    return f"destination:{channel}"


@dataclass(frozen=True)
class Audience:
    people: pd.DataFrame
    """Those who might be contacted, indexed by customer key: `OrderForecast.customers`' columns,
    `p_early` (the chance of ordering while the lift acts), `household`, and for each channel
    `destination:CHANNEL` (people who share one get a single message; where it is closed to
    them, −1 less the place of the reason in `CLOSED`). Both are whole numbers."""
    barred: Mapping[Obstacle, int]
    """How many others may not be, and why."""
    outlook: Outlook
    basis: Basis = field(default_factory=Assumed)
    removed: tuple[Removed, ...] = ()
    """Those whom the user's filters and rules took out first."""
    warnings: tuple[str, ...] = ()
    """Likely slips in those filters."""

    def reached_by(self, offers: Sequence[Offer]) -> Audience:
        """Those whom no offer reaches are barred, for the reason that stops the first."""
        ways = [self.people[destination(offer.channel)].to_numpy() for offer in offers]
        reached = np.logical_or.reduce([way >= 0 for way in ways])
        if reached.all():
            return self
        barred = Counter(self.barred)
        barred.update(dict(zip(CLOSED, np.bincount(-1 - ways[0][~reached]).tolist(), strict=False)))
        return replace(self, people=self.people[reached], barred=barred)


@dataclass(frozen=True)
class Candidates:
    """One customer per destination, best first. Every array is in that order."""

    people: pd.DataFrame
    stakes: tuple[Stakes, ...]
    """For each offer."""
    worth: Floats
    """A column for each offer: the gain before the cost of the contact, or −inf."""

    @classmethod
    def of(cls, audience: Audience, offers: Sequence[Offer], margin: float) -> Candidates:
        people = audience.people
        stakes = [Stakes.of(offer, margin, people, audience.basis) for offer in offers]
        destinations = np.column_stack([people[destination(o.channel)] for o in offers])
        worth = np.column_stack([each.worth(each.expected) for each in stakes])
        worth[destinations < 0] = -np.inf
        rows = np.argsort(-(worth - [offer.cost for offer in offers]).max(axis=1), kind="stable")
        worth = worth[rows]
        for place, way in enumerate(destinations[rows].T):
            worth[pd.Index(way).duplicated(), place] = -np.inf
        kept = np.asarray(np.isfinite(worth).any(axis=1))
        if any(offer.channel is Channel.MAIL for offer in offers):
            kept[kept] = ~pd.Index(people["household"].to_numpy()[rows[kept]]).duplicated()
        rows = rows[kept]
        return cls(people.iloc[rows], tuple(each.take(rows) for each in stakes), worth[kept])

    def __len__(self) -> int:
        return len(self.worth)

    @property
    def offers(self) -> tuple[Offer, ...]:
        return tuple(each.offer for each in self.stakes)

    @property
    def households(self) -> NDArray[np.int64]:
        return self.people["household"].to_numpy(np.int64)

    def lists(self, offer: Ints, among: Flags) -> list[Stakes]:
        """For each offer, its stakes with those `among` them who get it."""
        return [each.take(among & (offer == place)) for place, each in enumerate(self.stakes)]

    def under(self, offer: Ints, values: Sequence[Floats]) -> Floats:
        """From an array for each offer, each customer's value under their own."""
        return np.stack(values)[offer, np.arange(len(self))]
