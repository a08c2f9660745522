"""A comparison's figures, names and method, as they are written."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from planner.common import figures
from planner.common.figures import Money
from planner.common.phrases import NOTHING, listed, quoted, with_minus
from planner.measuring.compare.request import AFTER, RANDOM
from planner.measuring.compare.results import (
    LEVEL,
    ArmContrast,
    Comparison,
    Difference,
    Measure,
    Randomisation,
)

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


def no_proof(drawn: Randomisation) -> str:
    """Why a difference between the arms is no effect, and the way out."""
    opening = "A difference here cannot be put down to the campaign"
    if drawn is Randomisation.CONTRADICTED:
        return f"{opening}: the other columns predict who got what. Test again, choosing at random."
    return (
        f"{opening}: the file does not show that chance decided who got what, and people who are "
        f"picked differ anyway. If chance did decide, say so with {RANDOM}."
    )


def why_unclear(estimate: Difference) -> str:
    """Accounts for a range that leaves out zero although no effect is claimed."""
    spans_zero = (estimate.low or 0) <= 0 <= (estimate.high or 0)
    return "" if spans_zero else ", but shuffling the arms shows that it could also be chance"


def method(comparison: Comparison, rough: Sequence[str]) -> Iterator[str]:
    """`rough` names the contrasts whose ranges are."""
    checked = comparison.checked
    if any(contrast.confounders for contrast in comparison.contrasts):
        yield (
            "A column that the campaign itself changed is no confounder. If one is listed as "
            f"such, name it with {AFTER}."
        )
    elif checked and comparison.randomisation.holds:
        yield (
            f"No sign was found that the arms differ in {listed(list(map(quoted, checked)), 6)}"
            ". They may differ in what the file does not hold, unless chance decided who got "
            "what."
        )
    tests = sum(contrast.estimate.p_value is not None for contrast in comparison.contrasts)
    corrected = f", corrected for making {tests} comparisons" if tests > 1 else ""
    yield (
        f"p is how often shuffling the arms gives so large a difference{corrected}. An effect "
        f"is claimed only if p is at most {figures.short(LEVEL)} and the range leaves out zero."
    )
    yield (
        "Delta is Cliff's: +1 if everyone in the arm is above everyone in the control, −1 if "
        "below, and 0 if neither side tends to be higher."
    )
    if comparison.by:
        yield (
            "A clear effect in one group and none in another does not show that the groups "
            "respond differently: look at how far their ranges overlap."
        )
    if rough:
        yield f"The range rests on a handful of amounts, and is rough, for: {listed(rough, 4)}."
