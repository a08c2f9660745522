"""The coming year, cut into the periods that the model forecasts.

Every window is read off the same periods, so a longer one never has a lower chance.
"""

import numpy as np

from planner.scoring.purchases import Reals

EDGES = np.array([0, 7, 14, 30, 45, 60, 90, 120, 180, 270, 365])
LENGTHS = np.diff(EDGES)
PERIODS = len(LENGTHS)

HIGHEST_CHANCE = 0.999


def covered(days: int) -> Reals:
    """The share of each period that falls in the first `days`."""
    shares: Reals = np.clip((days - EDGES[:-1]) / LENGTHS, 0, 1)
    return shares


def chance_within(hazards: Reals, days: int) -> Reals:
    """The chance of at least one order, from each period's cumulative hazard."""
    return -HIGHEST_CHANCE * np.expm1(-(hazards @ covered(days)))
