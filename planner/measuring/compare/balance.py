"""Whether two arms are as alike in a column as a random split would leave them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from planner.common.arrays import Rows
from planner.measuring.compare.columns import Levels
from planner.measuring.compare.results import LEVEL, Imbalance
from planner.measuring.significance import fisher_p_value

Counts = NDArray[np.intp]

_MOST_FEATURES = 30
_LEAST_EXPECTED = 10
_ALARM = 0.001
"""How often a randomised test may be called confounded."""


@dataclass(frozen=True, eq=False)
class Pair:
    """The rows of an arm and of the control, within one group."""

    group: str | None
    """None for everyone."""
    arm: str
    treated: Rows
    control: Rows


@dataclass(frozen=True)
class Balance:
    p_value: float
    imbalance: Imbalance


def balance(column: Levels, treated: Rows, control: Rows) -> Balance:
    """The smallest p-value of the tests that apply, times their number."""
    ours, theirs = (
        np.bincount(column.codes[rows], minlength=len(column.names)) for rows in (treated, control)
    )
    names, found, others = _features(column, ours, theirs)
    each = [
        fisher_p_value(here, here + there, len(treated), len(treated) + len(control))
        for here, there in zip(found.tolist(), others.tolist(), strict=True)
    ]
    gaps = found / len(treated) - others / len(control)
    # Of two features that mirror each other, the one that the arm has reads better.
    worst = int(np.argmax(np.abs(gaps) + 1e-9 * gaps))
    complete = bool(abs(gaps[worst]) == 1 if column.ordered else not np.any(ours * theirs))
    p_value = 2 * min(min(each) * len(each), chi_square_p_value(ours, theirs))
    if complete:
        p_value = min(p_value, separation_p_value(ours, theirs))
    shares = float(found[worst] / len(treated)), float(others[worst] / len(control))
    return Balance(min(p_value, 1), Imbalance(column.column, complete, names[worst], *shares))


def chi_square_p_value(ours: Counts, theirs: Counts) -> float:
    """Pearson (1900), with the values that are too rare for it taken together."""
    table = np.stack([ours, theirs])
    smaller_share = table.sum(axis=1).min() / table.sum()
    common = table.sum(axis=0) * smaller_share >= _LEAST_EXPECTED
    table = np.column_stack([table[:, common], table[:, ~common].sum(axis=1)])
    table = table[:, table.sum(axis=0) * smaller_share >= _LEAST_EXPECTED]
    if table.shape[1] < 2 or not table.sum(axis=1).all():
        return 1.0
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return float(special.chdtrc(table.shape[1] - 1, np.sum((table - expected) ** 2 / expected)))


def separation_p_value(ours: Counts, theirs: Counts) -> float:
    """At most the chance that a random split keeps the people of each value together."""
    n, m = int(ours.sum()), int(theirs.sum())
    splits = math.lgamma(n + m + 1) - math.lgamma(n + 1) - math.lgamma(m + 1)
    values = int(np.count_nonzero(ours + theirs))
    whole = math.log(2**values - 2) if values > 1 else splits
    return math.exp(min(whole - splits, 0))


def _features(column: Levels, ours: Counts, theirs: Counts) -> tuple[list[str], Counts, Counts]:
    """Yes-or-no traits, and how many of each arm have them."""
    if column.ordered:
        # The last level holds the blanks.
        ours, theirs = (np.append(np.cumsum(side[:-1]), side[-1]) for side in (ours, theirs))
    people = ours + theirs
    kept = np.argsort(-people, kind="stable")[: min(_MOST_FEATURES, np.count_nonzero(people))]
    return [column.names[place] for place in kept], ours[kept], theirs[kept]


def unlike(balances: Mapping[Pair, Balance], tests: int) -> dict[Pair, Imbalance]:
    """The pairs that plainly differ in a column, allowing for so many tests in all.

    Small groups can never reach the alarm's level, so less is asked in two cases. One is a column
    that separates the arms completely. The other is a column that is already known to differ for
    the arm elsewhere in the table.
    """
    suspects = {
        pair.arm
        for pair, found in balances.items()
        if found.p_value * tests <= (LEVEL if found.imbalance.complete else _ALARM)
    }
    return {
        pair: found.imbalance
        for pair, found in balances.items()
        if pair.arm in suspects and found.p_value <= LEVEL
    }
