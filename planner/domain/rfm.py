"""Recency, frequency and spend, each scored in fifths of the shop's own buyers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from planner.common.arrays import Flags, Floats
from planner.domain.segments import CHAMPIONS, LAPSED, SEGMENTS

Small = NDArray[np.int8]


def percentile(values: ArrayLike) -> Floats:
    """From 0 to 1. Equal values share the middle of their places, so that no tie is split."""
    ranks = pd.Series(np.asarray(values)).rank().to_numpy()
    return (ranks - 0.5) / max(len(ranks), 1)


@dataclass(frozen=True)
class Rfm:
    """For each buyer, from 1 to 5."""

    recency: Small
    frequency: Small
    spend: Small
    repeats: Flags

    @classmethod
    def of(cls, days_since: ArrayLike, orders: ArrayLike, sales: ArrayLike) -> "Rfm":
        # Rounded, since equal sums of cents must stay equal whatever order they were added in.
        measures = (-np.asarray(days_since), orders, np.asarray(sales, float).round(2))
        recency, frequency, spend = ((percentile(m) * 5).astype(np.int8) + 1 for m in measures)
        return cls(recency, frequency, spend, np.asarray(orders) > 1)

    @property
    def total(self) -> Floats:
        return np.asarray(self.recency + self.frequency + self.spend, float)

    @property
    def segments(self) -> Small:
        """Each buyer's place in `SEGMENTS`."""
        recency, worth = self.recency, (self.frequency + self.spend) / 2
        # Where most buy once, one order earns a middling frequency score, and is still no loyalty.
        first_match = {
            CHAMPIONS: self.repeats & (recency >= 4) & (worth >= 4),
            "loyal": self.repeats & (recency >= 3) & (worth >= 3),
            "new": ~self.repeats & (recency >= 4),
            "promising": recency >= 4,
            "occasional": recency == 3,
            "at risk": self.repeats & (worth >= 3.5),
        }
        place = list(SEGMENTS).index
        found = np.select([*first_match.values()], [*map(place, first_match)], place(LAPSED))
        return found.astype(np.int8)
