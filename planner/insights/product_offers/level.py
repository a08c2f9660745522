"""How many will buy with no offer, and how far that number may be off."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from planner.common.arrays import Flags, Floats
from planner.insights.product_offers.blend import intercept
from planner.insights.product_offers.history import YEAR
from planner.insights.product_offers.sales import LineItems

_LEAST_ERROR, _UNTESTED_ERROR, _MOST_ERROR = 0.15, 0.5, 1.0
_SEASON = 1.5
"""A smaller swing than this is left to the error."""
_FEW_BUYERS = 30


def error(log_odds: Sequence[Floats], outcomes: Sequence[Flags]) -> float:
    """Of the log of the number of buyers, were each window forecast at the others' level."""
    if len(outcomes) < 3:
        return _UNTESTED_ERROR
    buyers, misses = [float(outcome.sum()) for outcome in outcomes], []
    for place, scores in enumerate(log_odds):
        others = np.concatenate([*log_odds[:place], *log_odds[place + 1 :]])
        forecast = expit(scores + intercept(others, sum(buyers) - buyers[place])).sum()
        misses.append(np.log((buyers[place] + 0.5) / (forecast + 0.5)))
    return float(np.clip(np.sqrt(np.mean(np.square(misses))), _LEAST_ERROR, _MOST_ERROR))


def corrected(
    chance: Floats, doubt: float, sales: LineItems, goods: Flags, span: int, days: int
) -> tuple[Floats, float, tuple[str, ...]]:
    """Chances over `span` days, made into those of the next `days`; their error; and cautions."""

    def buyers(last: int) -> int:
        return len(np.unique(sales.lines.between(last - span + 1, last).of(goods).customer))

    def lately(last: int) -> float:
        return float(np.mean([buyers(last - back * span) for back in range(3)]))

    cautions, pace, year_ago = [], days / span, sales.last_day - YEAR
    if year_ago - 3 * span >= sales.first_day:
        before, after = lately(year_ago), buyers(year_ago + span)
        swing = (after + 1) / (before + 1)
        beyond_chance = abs(after - before) > 3 * np.sqrt(after + before / 3)
        # Goods that were new a year ago grew for another reason than the season.
        established = goods[sales.lines.between(sales.first_day, year_ago - 3 * span).item].any()
        if established and beyond_chance and not 1 / _SEASON < swing < _SEASON:
            pace *= swing * (lately(sales.last_day) + 1) / (chance.sum() + 1)
            doubt = max(doubt, _UNTESTED_ERROR)
            turn = "rose" if swing > 1 else "fell"
            cautions.append(f"The chances allow for how these sales {turn} a year ago.")
    if span < days:
        doubt = max(doubt, _UNTESTED_ERROR)
        cautions.append(f"The history is short, so chances are stretched from {span} days.")
    if 3 * lately(sales.last_day) < _FEW_BUYERS:
        doubt = max(doubt, _UNTESTED_ERROR)
        cautions.append("Few have bought these goods lately, so the chances are rough.")
    return 1 - (1 - chance) ** pace, doubt, tuple(cautions)
