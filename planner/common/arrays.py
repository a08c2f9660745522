"""The kinds of array that the maths passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Texts = NDArray[np.object_]
Rows = NDArray[np.intp]
"""Positions in a table."""
Codes = NDArray[np.intp]
"""For each row, the number of its category."""
