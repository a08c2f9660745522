"""The prior: the ways in which a lift may be spread over the cells, each with its chance.

Every shape is normal in the log lift. One that works everywhere has the assumed lift as its mean.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from planner.common.arrays import Floats
from planner.planning.effect import lift
from planner.planning.effect.pooling import cells


class Shape(NamedTuple):
    chance: float
    works: NDArray[np.bool_]
    """The cells in which the contact has any effect."""
    covariance: Floats
    gain: float = 0.0
    """Added to the log lift, where an effect is confined to some."""


def _shapes() -> list[Shape]:
    everywhere = np.ones(cells.COUNT, bool)
    ripple = 0.05**2 * (cells.alike(1.5) + cells.together(cells.RECENCY))
    even = lift.SPREAD**2 + ripple
    # In published tests the lift is largest among those who seldom buy, and levels off above.
    seldom = np.logaddexp(0, -2.5 - cells.LOG_ODDS)
    graded = even + 0.3**2 * np.outer(seldom, seldom) + 0.2**2 * cells.alike(1.5)
    patchy = 0.35**2 * (cells.alike(0.7) + cells.together(cells.RECENCY))
    shapes = [
        Shape(lift.NO_EFFECT, ~everywhere, ripple),
        Shape(0.34, everywhere, even),
        Shape(0.05, everywhere, 0.6**2 + ripple),
        Shape(0.15, everywhere, graded),
        Shape(0.04, everywhere, even + patchy),
    ]
    for boundary in range(len(cells.BOUNDARIES)):
        lapsed = boundary < cells.RECENCY
        shapes.append(Shape(0.04, everywhere, even + 0.35**2 * cells.together(lapsed)))
        shapes += [Shape(0.025, side, 0.4**2 + ripple, 0.25) for side in (lapsed, ~lapsed)]
    return shapes


_SHAPES = _shapes()
CHANCE: Floats = np.array([shape.chance for shape in _SHAPES])
WORKS = np.array([shape.works for shape in _SHAPES])
COVARIANCE: Floats = np.array([s.covariance * np.outer(s.works, s.works) for s in _SHAPES])
MEAN: Floats = np.array([shape.gain - np.diag(shape.covariance) / 2 for shape in _SHAPES])
"""Of the log lift less the assumed one."""
