"""A comparison's figures and names, as they are written."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from planner.common import figures
from planner.common.figures import Money
from planner.common.phrases import NOTHING, quoted, with_minus
from planner.measuring.compare.results import ArmContrast, Difference, Measure

_NO_MONEY = Money()
_SWITCHES = ("yes", "y", "true", "t", "1", "1.0")


@dataclass(frozen=True)
class OutcomeScale:
    """Writes all the figures of one outcome to the same precision."""

    is_share: bool
    decimals: int
    money: Money

    @classmethod
    def of(cls, measure: Measure, found: Sequence[Difference], money: Money = _NO_MONEY) -> Self:
        """With enough decimals to show the narrowest range."""
        widths = [e.high - e.low for e in found if e.low is not None and e.high is not None]
        narrowest = min(widths, default=1) * (100 if measure.is_share else 1)
        needed = min(math.ceil(-math.log10(narrowest / 5)), 8)
        return cls(measure.is_share, max(needed, 1 if measure.is_share else 2), money)

    def level(self, mean: float | None) -> str:
        if mean is None:
            return NOTHING
        return ("−" if mean < 0 else "") + self._digits(mean) + ("%" if self.is_share else "")

    def size(self, difference: float) -> str:
        return self._digits(difference) + (" points" if self.is_share else " a person")

    def change(self, difference: float | None) -> str:
        if difference is None:
            return NOTHING
        return self._signed(difference) + (" points" if self.is_share else "")

    def span(self, estimate: Difference) -> str:
        if estimate.low is None or estimate.high is None:
            return NOTHING
        return f"{self._signed(estimate.low)} to {self._signed(estimate.high)}"

    def _signed(self, value: float) -> str:
        return ("−" if value < 0 else "+" if value else "") + self._digits(value)

    def _digits(self, value: float) -> str:
        if self.is_share:
            return figures.number(abs(value) * 100, f".{self.decimals}f")
        if self.decimals == 2:
            return self.money.exact(abs(value))
        return self.money.price(round(abs(value), self.decimals))


def p_value(p: float | None) -> str:
    if p is None:
        return NOTHING
    return "<" * (p < 0.001) + figures.number(max(p, 0.001), ".3f")


def delta(value: float | None) -> str:
    return NOTHING if value is None else with_minus(figures.number(value, "+z.3f"))


def arm_labels(column: str, values: Sequence[str]) -> list[str]:
    """A value such as TRUE or 10 says nothing without its column."""
    named = all(len(v) > 1 and v[0].isalpha() and v.lower() not in _SWITCHES for v in values)
    return [value if named else f"{column}: {value}" for value in values]


def arm_name(column: str, value: str) -> str:
    """As the subject of a sentence."""
    return quoted(column if value.lower() in _SWITCHES else arm_labels(column, [value])[0])


def main_confounder(contrasts: Sequence[ArmContrast]) -> str:
    return Counter(contrast.confounders[0].column for contrast in contrasts).most_common(1)[0][0]


def why_unclear(estimate: Difference) -> str:
    """Accounts for a range that leaves out zero although no effect is claimed."""
    spans_zero = (estimate.low or 0) <= 0 <= (estimate.high or 0)
    return "" if spans_zero else ", but shuffling the arms shows that it could also be chance"
