"""Ridge regression that picks its own penalty, at a tenth of the cost of leaving rows out."""

from collections.abc import Callable

import numpy as np

from planner.common.arrays import Floats

_PENALTIES = np.logspace(0, 6, 13)


def ridge(design: Floats, target: Floats, *, intercept: bool = True) -> Callable[[Floats], Floats]:
    """By generalised cross-validation (Golub, Heath and Wahba, 1979)."""
    centre, level = design.mean(axis=0) * intercept, target.mean() * intercept
    design, target = design - centre, target - level
    sizes, axes = np.linalg.eigh(design.T @ design)
    along = axes.T @ (design.T @ target)
    inverse = 1 / (np.maximum(sizes, 0) + _PENALTIES[:, None])
    errors = target @ target - (along**2 * inverse * (2 - sizes * inverse)).sum(axis=1)
    freedom = np.maximum(len(target) - intercept - (sizes * inverse).sum(axis=1), 1)
    weights = axes @ (along * inverse[np.argmin(errors / freedom**2)])
    return lambda new: (new - centre) @ weights + level
