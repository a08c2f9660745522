"""The bundled model run at earlier dates, beside what then happened."""

from dataclasses import dataclass

from planner.common.progress import Progress
from planner.scoring.features import shop_profile
from planner.scoring.network import Curves, Network
from planner.scoring.purchases import Purchases, Reals

DAYS_AGO = (14, 30, 60, 90, 120, 150, 180, 225, 270, 315, 365, 455, 545)
SHORTEST_HISTORY = 28


@dataclass(frozen=True)
class Hindcast:
    days_ago: int
    history: int
    """Days from the shop's first order to this date."""
    curves: Curves
    wait: Reals
    """Days to each customer's next order, or infinity if none has come."""


def make_hindcasts(
    network: Network, purchases: Purchases, today: int, progress: Progress
) -> list[Hindcast]:
    """Latest first."""
    hindcasts = []
    for done, days_ago in enumerate(DAYS_AGO):
        cutoff = today - days_ago
        history = cutoff - int(purchases.day.min())
        if history < SHORTEST_HISTORY:
            break
        progress("Learning from your earlier months", done / len(DAYS_AGO))
        known = purchases.until(cutoff)
        curves = network.curves(known, cutoff, shop_profile(known, cutoff))
        hindcasts.append(Hindcast(days_ago, history, curves, purchases.wait_after(cutoff)))
    return hindcasts
