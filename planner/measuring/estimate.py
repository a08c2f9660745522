"""A figure with its interval. Loads no numpy, so that stored results can hold it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Estimate":
        return cls(value, value, value)

    @classmethod
    def total(cls, parts: Iterable["Estimate"]) -> "Estimate":
        """Of independent parts: Zou and Donner (2008), Statistics in Medicine 27."""
        parts = list(parts)
        value = sum(part.value for part in parts)
        below = math.hypot(*(part.value - part.low for part in parts))
        above = math.hypot(*(part.high - part.value for part in parts))
        return cls(value, value - below, value + above)
