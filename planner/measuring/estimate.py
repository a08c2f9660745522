"""A figure with its interval. Loads no numpy, so that stored results can hold it."""

import math
from collections.abc import Iterable, Sequence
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
    def total(
        cls, parts: Iterable["Estimate"], linked: Sequence[tuple[int, int]] = ()
    ) -> "Estimate":
        """Zou and Donner (2008), Statistics in Medicine 27.

        The `linked` pairs of parts are taken to err as one, and all others independently.
        """
        parts = list(parts)

        def joined(errors: list[float]) -> float:
            shared = sum(errors[one] * errors[other] for one, other in linked)
            return math.hypot(*errors, math.sqrt(2 * shared))

        value = sum(part.value for part in parts)
        below = joined([abs(part.value - part.low) for part in parts])
        above = joined([abs(part.high - part.value) for part in parts])
        return cls(value, value - below, value + above)

    def plus(self, amount: float) -> "Estimate":
        return Estimate(self.value + amount, self.low + amount, self.high + amount)

    def times(self, share: float) -> "Estimate":
        return Estimate(self.value * share, self.low * share, self.high * share)
