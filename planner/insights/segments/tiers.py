"""Gold, silver and bronze, unless the shop has tiers of its own."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from planner.domain.dataset import column_key
from planner.insights.segments.habits import percentile
from planner.insights.segments.results import FEWEST_BUYERS, OwnTiers
from planner.insights.spellings import unified

TIERS = ("gold", "silver", "bronze")
GOLD_SHARE, SILVER_SHARE = 0.1, 0.2
_MOST_TIERS = 12
_TIER_COLUMN = re.compile(
    r"(customer|loyalty|vip|rewards?|member(ship)?)*tier(name|level)?"
    r"|(loyalty|vip|rewards?|member(ship)?)level|membership(type)?|loyaltystatus"
)
_ANSWERS = {"yes", "no", "y", "n", "true", "false"}


def tier_attributes(names: Iterable[str]) -> list[str]:
    """Those that may hold tiers, the likeliest first."""
    found = (name for name in names if _TIER_COLUMN.fullmatch(column_key(name)))
    return sorted(found, key=lambda name: ("tier" not in column_key(name), name))


def own_tiers(attribute: str, texts: "pd.Series[str]") -> OwnTiers | None:
    """None where the attribute holds something else, such as card numbers or a yes and no."""
    tiers = unified(texts)
    names = {name.lower() for name in tiers.unique()}
    plausible = len(names) <= _MOST_TIERS and not names <= _ANSWERS and names != {"0", "1"}
    return OwnTiers(attribute, tiers) if plausible else None


def earned_tiers(habits: pd.DataFrame) -> "pd.Series[str]":
    """By the last twelve months' sales; no rows where buyers are too few or all alike."""
    sales = habits["year_sales"]
    place = percentile(sales).where(sales > 0, 0)
    upper = [place > 1 - GOLD_SHARE, place > 1 - GOLD_SHARE - SILVER_SHARE]
    tiers = pd.Series(np.select(upper, TIERS[:2], TIERS[2]), habits.index, dtype=str)
    return tiers if len(tiers) >= FEWEST_BUYERS and tiers.nunique() > 1 else tiers[:0]
