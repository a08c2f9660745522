"""Which of the customers' attributes is the shop's own loyalty tier."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from planner.domain.dataset import column_key
from planner.domain.spellings import unified

_MOST_TIERS = 12
_TIER_COLUMN = re.compile(
    r"(customer|loyalty|vip|rewards?|member(ship)?)*tier(name|level)?"
    r"|(loyalty|vip|rewards?|member(ship)?)level|membership(type)?|loyaltystatus"
)
_ANSWERS = {"yes", "no", "y", "n", "true", "false"}


@dataclass(frozen=True)
class OwnTiers:
    attribute: str
    tiers: "pd.Series[str]"
    """Of those who have one."""


def own_tiers(
    attributes: Iterable[str], texts: Callable[[str], "pd.Series[str]"]
) -> OwnTiers | None:
    """The first that is named like a tier, and holds neither card numbers nor a yes and no."""
    named = (name for name in attributes if _TIER_COLUMN.fullmatch(column_key(name)))
    for attribute in sorted(named, key=lambda name: ("tier" not in column_key(name), name)):
        tiers = unified(texts(attribute))
        names = {name.lower() for name in tiers.unique()}
        if len(names) <= _MOST_TIERS and not names <= _ANSWERS and names != {"0", "1"}:
            return OwnTiers(attribute, tiers)
    return None
