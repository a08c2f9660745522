"""Columns that differ between the arms, which in a random test no honest feature can."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from planner.common.arrays import Codes, Flags, Floats
from planner.domain.dataset import name_words
from planner.measuring.significance import fisher_p_value

_LEVEL = 0.001
"""How often a random test has any column at all called different."""
_HINT_LEVEL = 0.05
_PLAIN_GAP = 0.15
"""In standard deviations. Balance tables commonly allow 0.1 to 0.25."""
_COMMON_VALUES = 20
_FEWEST_EXPECTED = 5
_NOTHING = ("", "0", "no", "n", "false", "none")
_AFTERWARDS = {"after", "opened", "clicked", "redeemed", "converted", "conversion", "responded"}


@dataclass(frozen=True)
class Balance:
    afterwards: dict[str, str]
    """The columns that look measured after the contact, each with the reason."""
    unlike: tuple[str, ...]
    """The others in which the arms plainly differ."""


def check_balance(
    columns: pd.DataFrame, outcome: Floats, arms: Codes, keep: Container[str]
) -> Balance:
    afterwards, unlike = {}, []
    level = _LEVEL / max(columns.shape[1], 1)
    for name in map(str, columns):
        views = _views(columns[name])
        p_value, gap = _imbalance(views, arms)
        differs = p_value < level
        filled = _filled(columns[name])
        if name in keep:
            reason = ""
        elif _only_with(filled, outcome != 0):
            reason = "it is filled in only for those with the outcome"
        elif p_value < _HINT_LEVEL and _only_with(outcome != 0, filled):
            reason = "it differs between the arms, and the outcome never comes without it"
        elif _only_with(filled, arms != 0):
            reason = "nobody in the control group has it"
        elif p_value < _HINT_LEVEL and _named_afterwards(name):
            reason = "it differs between the arms, and its name says so too"
        elif differs and (gap < _PLAIN_GAP or _follows(outcome, views, arms)):
            reason = "it differs between the arms, as nothing known before a random draw can"
        else:
            reason = ""
        if reason:
            afterwards[name] = f"looks measured after the contact: {reason}"
        elif differs and gap >= _PLAIN_GAP:
            unlike.append(name)
    return Balance(afterwards, tuple(unlike))


def _views(column: pd.Series) -> list[Floats]:
    """The column as numbers whose means can be compared: ranks and blanks, or common values."""
    if pd.api.types.is_string_dtype(column):
        codes = pd.factorize(column)[0]
        common = np.argsort(-np.bincount(codes + 1), kind="stable")[:_COMMON_VALUES] - 1
        views = [(codes == code).astype(float) for code in common]
    else:
        ranks = column.rank(pct=True).fillna(0.5)
        views = [ranks.to_numpy(float), column.isna().to_numpy(float)]
    return [view for view in views if np.sum(view != np.median(view)) >= _FEWEST_EXPECTED]


def _imbalance(views: list[Floats], arms: Codes) -> tuple[float, float]:
    """The Bonferroni p-value of any arm differing from the control, and that difference's size."""
    tests = []
    for arm in range(1, arms.max() + 1):
        pair = (arms == 0) | (arms == arm)
        tests += [_compared(view[pair], arms[pair] == arm) for view in views]
    p_value, gap = min(tests, default=(1.0, 0.0))
    return min(p_value * max(len(tests), 1), 1.0), gap


def _compared(view: Floats, treated: Flags) -> tuple[float, float]:
    if view.std() < 1e-12:
        return 1.0, 0.0
    gap = float(abs(view[treated].mean() - view[~treated].mean()) / view.std())
    unusual = view != np.median(view)
    z = gap * np.sqrt(treated.sum() * (~treated).mean())
    expected = unusual.sum() * min(treated.mean(), 1 - treated.mean())
    if expected < 10 * _FEWEST_EXPECTED and unusual.mean() < 0.5:
        # Far out in the tail, the normal curve makes a few rare values look impossible.
        seen = int((unusual & treated).sum())
        return fisher_p_value(seen, int(unusual.sum()), int(treated.sum()), len(view)), gap
    return 2 * float(stats.norm.sf(z)), gap


def _filled(column: pd.Series) -> Flags:
    if pd.api.types.is_string_dtype(column):
        return ~column.str.casefold().isin(_NOTHING).to_numpy(bool)
    return (column.notna() & (column != 0)).to_numpy(bool)


def _only_with(event: Flags, condition: Flags) -> bool:
    """Whether `event` all but never comes without `condition`, though by chance it often would."""
    expected = event.sum() * (~condition).mean()
    return bool(expected >= 3 * _FEWEST_EXPECTED and (event & ~condition).sum() <= expected / 100)


def _named_afterwards(name: str) -> bool:
    return not _AFTERWARDS.isdisjoint(name_words(name))


def _follows(outcome: Floats, views: list[Floats], arms: Codes) -> bool:
    """Whether the arms are alike among people with the same outcome, as for a consequence of it.

    Only for outcomes of two values: an amount can stand in for whatever decided the arms.
    """
    if len(np.unique(outcome)) != 2:
        return False
    yes = outcome == outcome.max()
    rests = [view - np.where(yes, view[yes].mean(), view[~yes].mean()) for view in views]
    return _imbalance(rests, arms)[0] > _HINT_LEVEL
