"""How far other campaigns, too, set a campaign's two groups apart.

Campaigns that overlap share a holdout, so the difference between the groups is the work of all of
them. Each is credited in proportion to what it was assumed to do on those days.
"""

from collections.abc import Iterable

import numpy as np
import pandas as pd

_RESPONSE_DAYS = 30
_SLIGHT = 0.1
_LEAST_LIFT = 0.05


def answered(share: float) -> float:
    """The share of the response that has come by that share of its time. Most comes early."""
    return 1 - (1 - min(max(share, 0), 1)) ** 2


def others_share(
    people: pd.DataFrame, days: range, others: Iterable[tuple[range, pd.DataFrame]]
) -> float:
    """What the others add to the difference on these days, in multiples of this one's effect.

    Each frame has the columns of a `Contact`, and `customer`. Each of the others has its window.
    """
    held, sent = people["held_out"].to_numpy(bool), people["probability"].to_numpy(float)
    if held.all() or not held.any():
        return 0.0
    pushed = np.zeros(len(people))
    for window, theirs in others:
        span = min(len(window), _RESPONSE_DAYS)
        before, after = (answered((day - window.start) / span) for day in (days.start, days.stop))
        if after > before:
            contacted = theirs[~theirs["held_out"]]
            by_customer = _push(contacted).groupby(contacted["customer"]).sum()
            pushed += (after - before) * people["customer"].map(by_customer).fillna(0).to_numpy()
    odds = sent[held] / np.maximum(1 - sent[held], 1e-3) + 1e-9
    apart = pushed[~held].mean() - np.average(pushed[held], weights=odds)
    share = float(apart / max(_push(people)[~held].mean(), 1e-9))
    return max(share, -0.5) if abs(share) > _SLIGHT else 0.0


def _push(people: pd.DataFrame) -> "pd.Series[float]":
    lift = (people["centre"] - 1).clip(_LEAST_LIFT)
    swayed = people["p_early"] * (1 - people["p_without"]) * lift / (1 + people["p_early"] * lift)
    return swayed * people["freshness"] * people["order_value"]
