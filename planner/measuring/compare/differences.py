"""The differences of a family of comparisons, corrected for their number."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from planner.common.arrays import Floats
from planner.common.progress import Progress, silent
from planner.measuring.compare.results import LEVEL, Difference, Side
from planner.measuring.intervals import difference_interval
from planner.measuring.significance import SHUFFLES, cliffs_delta, holm, permutation_p_value

_HANDFUL = 10


def differences(
    samples: Sequence[tuple[Floats, Floats]], is_share: bool, progress: Progress = silent
) -> list[Difference]:
    """For each (treated, control). Blanks are left out."""
    # Enough that the smallest p-value can survive the correction.
    shuffles = max(SHUFFLES, round(5 * len(samples) / LEVEL))
    found: list[Difference] = []
    for treated, control in samples:
        progress("Comparing", len(found) / len(samples))
        known = treated[~np.isnan(treated)], control[~np.isnan(control)]
        found.append(_difference(*known, is_share, shuffles))
    tested = {place: e.p_value for place, e in enumerate(found) if e.p_value is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return [replace(e, p_adjusted=adjusted.get(place)) for place, e in enumerate(found)]


def _difference(treated: Floats, control: Floats, is_share: bool, shuffles: int) -> Difference:
    sides = [Side(len(s), float(s.mean()) if len(s) else None) for s in (treated, control)]
    bare = Difference(sides[0], sides[1])
    if not (len(treated) and len(control)):
        return bare
    difference = float(treated.mean() - control.mean())
    bare = replace(bare, difference=difference, cliffs_delta=cliffs_delta(treated, control))
    if min(len(treated), len(control)) < 2:
        return bare
    if np.ptp(np.concatenate([treated, control])) == 0:
        return replace(bare, difference=0.0, p_value=1.0)
    low, high = difference_interval(treated, control, 1 - LEVEL)
    return replace(
        bare,
        low=low,
        high=high,
        p_value=permutation_p_value(treated, control, shuffles),
        rough=not is_share and bool(min(map(np.count_nonzero, (treated, control))) < _HANDFUL),
    )
