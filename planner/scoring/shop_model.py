"""The order model for one shop on one day."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from planner.common.progress import Progress, part
from planner.common.threads import on_each_core
from planner.scoring.adaptation import Adaptation, adapt_to
from planner.scoring.boosting import BoostedTrees, fit_trees
from planner.scoring.features import ShopProfile, shop_profile
from planner.scoring.hindcasts import Hindcast, make_hindcasts
from planner.scoring.level import error_inputs, level_error
from planner.scoring.network import bundled_network
from planner.scoring.periods import chance_within, covered
from planner.scoring.purchases import Purchases, Reals
from planner.scoring.seasonality import YEAR

_SAMPLE_CUSTOMERS = 12_000
"""As many as the largest simulated shop had."""
_SAMPLE_ROWS = 300_000
_BATCH = 8_000
_STALE_ERROR = 0.7
"""Assumed: the level's error once an export is so old that it says little about today."""


@dataclass(frozen=True)
class Expectations:
    """Per customer, over the window."""

    p_buy: Reals
    order_days: Reals


@dataclass(frozen=True)
class ShopModel:
    today: int
    observed_until: int
    profile: ShopProfile
    hindcasts: list[Hindcast]
    adaptation: Adaptation | None
    trees: BoostedTrees | None

    def expect(self, purchases: Purchases, days: int, progress: Progress) -> Expectations:
        parts: list[tuple[Reals, Reals]] = []
        for done in on_each_core(partial(self._expect, days), purchases.batches(_BATCH)):
            progress("Scoring your customers", len(parts) * _BATCH / len(purchases))
            parts.append(done)
        return Expectations(*map(np.concatenate, zip(*parts, strict=True)))

    def _expect(self, days: int, batch: Purchases) -> tuple[Reals, Reals]:
        curves = bundled_network().curves(batch, self.today, self.profile)
        hazards = self.adaptation.hazards(curves) if self.adaptation else curves.hazards
        if self.trees:
            hazards = self.trees.blended(curves, hazards)
        p_buy = chance_within(hazards, days)
        repeats = curves.repeats @ covered(days) * p_buy / chance_within(curves.hazards, days)
        return p_buy, np.minimum(p_buy + repeats, p_buy * days)

    def level_error(self, p_buy: Reals, days: int) -> float:
        inputs = error_inputs(self.profile, days, p_buy)
        simulated = float(np.exp(inputs @ bundled_network().error_weights).clip(0.02, 1))
        unseen = self.today - self.observed_until
        staleness = _STALE_ERROR * unseen / (unseen + 60)
        return float(np.hypot(level_error(simulated, self.hindcasts, days), staleness))


def fit_shop(purchases: Purchases, today: int, adapt: bool, progress: Progress) -> ShopModel:
    """`purchases` holds at least one, and none after `today`."""
    network = bundled_network()
    last_seen = observed_until(purchases, today)
    affordable = _SAMPLE_ROWS * len(purchases) // len(purchases.day)
    sample = purchases.sample(min(_SAMPLE_CUSTOMERS, max(affordable, 1)))
    profile = shop_profile(sample, last_seen, ahead=today - last_seen)
    hindcasts = make_hindcasts(network, sample, last_seen, part(progress, 0, 0.7))
    adaptation = None
    if adapt:
        progress("Fitting the forecast to your shop", 0.7)
        adaptation = adapt_to(hindcasts, network.curves(sample, today, profile))
    trees = fit_trees(hindcasts) if adaptation else None
    return ShopModel(today, last_seen, profile, hindcasts, adaptation, trees)


def observed_until(purchases: Purchases, today: int) -> int:
    """Today, unless the shop has never been this quiet: then the export has simply ended."""
    last_day = int(purchases.day.max())
    open_days = np.unique(purchases.day[purchases.day > last_day - YEAR])
    longest_pause = np.diff(open_days).max(initial=1)
    return last_day if today - last_day > longest_pause else today
