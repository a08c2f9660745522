"""What columns that are each alike in the arms say of how the arms were drawn.

A shop that mails its best customers leaves their towns alike, and their spending far apart. So
alike columns prove nothing unless a selection would have shown in them. The limits are judgements.
"""

from collections.abc import Sequence

import numpy as np
from scipy.stats import mannwhitneyu
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_predict
from threadpoolctl import threadpool_limits

from planner.common.arrays import Flags, Floats, Rows
from planner.measuring.compare.balance import Pair, balance
from planner.measuring.compare.columns import Levels

DOUBT = 0.01
"""How often chance may make a column seem to bear on the outcome, or to differ a little."""
_MANY_COLUMNS = 6
_LARGE_GAP = 0.3
"""In standard deviations. The e-mails of Hillstrom's test moved visits by up to 0.2."""
_STRONG_CORRELATION = 0.15
_FEWEST_A_SIDE, _MOST_A_SIDE = 50, 4000
_PLAIN_AUC, _PLAIN_LEVEL = 0.55, 1e-5


def would_show_selection(
    traits: Sequence[Levels], outcome: Floats, rows: Rows, pairs: Sequence[Pair]
) -> bool:
    """Whether one of them bears on the outcome, or they are many. `rows` have an outcome.

    A large gap between the arms is more often a selection than an effect, so only a column that
    bears strongly can vouch for it.
    """
    high = _upper_part(outcome, rows)
    if not np.ptp(high[rows].astype(int)):
        return False
    spread = float(high[rows].std())
    sides = ([np.intersect1d(side, rows) for side in (p.treated, p.control)] for p in pairs)
    gaps = (abs(high[a].mean() - high[b].mean()) for a, b in sides if len(a) and len(b))
    bearing = max((_bearing(trait, high, rows, len(traits)) for trait in traits), default=0)
    if max(gaps, default=0) > _LARGE_GAP * spread:
        return bearing >= _STRONG_CORRELATION
    return bearing > 0 or len(traits) >= _MANY_COLUMNS


def tell_arms_apart(traits: Sequence[Levels], pair: Pair) -> bool:
    """Whether boosted trees plainly tell the arm from the control, on rows they did not see."""
    rng = np.random.default_rng(0)
    sides = [rng.permutation(side)[:_MOST_A_SIDE] for side in (pair.treated, pair.control)]
    if len(traits) < 2 or min(map(len, sides)) < _FEWEST_A_SIDE:
        return False
    rows = np.concatenate(sides)
    table = np.column_stack([trait.codes[rows] for trait in traits])
    treated = np.arange(len(rows)) < len(sides[0])
    trees = HistGradientBoostingClassifier(max_iter=30, max_leaf_nodes=12, random_state=0)
    with threadpool_limits(1):
        scores = cross_val_predict(trees, table, treated, cv=3, method="decision_function")
    test = mannwhitneyu(scores[treated], scores[~treated], alternative="greater")
    auc = test.statistic / len(sides[0]) / len(sides[1])
    return bool(auc > _PLAIN_AUC and test.pvalue < _PLAIN_LEVEL)


def _upper_part(outcome: Floats, rows: Rows) -> Flags:
    """The buyers where they are few, else the better half: no one amount can sway it."""
    middle = np.median(outcome[rows]) if len(rows) else 0.0
    return outcome > middle if np.any(outcome[rows] > middle) else outcome >= middle


def _bearing(trait: Levels, high: Flags, rows: Rows, tests: int) -> float:
    """The correlation of its most telling value with a high outcome, or 0 within chance."""
    high = high[rows]
    found = balance(trait, rows[high], rows[~high])
    if found.p_value * tests > DOUBT:
        return 0.0
    among_high, among_low = found.imbalance.treated_share, found.imbalance.control_share
    share = among_low + high.mean() * (among_high - among_low)
    return float(abs(among_high - among_low) * high.std() / max(share * (1 - share), 1e-12) ** 0.5)
