"""Which columns, other than the arm, could explain a difference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from planner.common.arrays import Rows
from planner.measuring.compare.balance import Balance, balance
from planner.measuring.compare.columns import Levels
from planner.measuring.compare.results import LEVEL, Imbalance

_ALARM = 0.001
"""How often a randomised test may be called confounded."""


@dataclass(frozen=True)
class Pair:
    """The rows of an arm and of the control, within one group."""

    group: str | None
    arm: str
    treated: Rows
    control: Rows


def imbalances(traits: Sequence[Levels], pairs: Sequence[Pair]) -> list[tuple[Imbalance, ...]]:
    """For each pair, the traits in which its sides are not alike, the worst first."""
    tests = len(traits) * len(pairs)
    found: list[list[Imbalance]] = [[] for _ in pairs]
    for trait in traits:
        balances = {
            place: balance(trait, pair.treated, pair.control)
            for place, pair in enumerate(pairs)
            if len(pair.treated) and len(pair.control)
        }
        for place in _unlike(balances, pairs, tests):
            found[place].append(balances[place].imbalance)
    ordered = {trait.column: trait.ordered for trait in traits}

    def severity(imbalance: Imbalance) -> tuple[bool, bool, float]:
        gap = abs(imbalance.treated_share - imbalance.control_share)
        return imbalance.complete, imbalance.complete and not ordered[imbalance.column], gap

    return [tuple(sorted(each, key=severity, reverse=True)) for each in found]


def _unlike(balances: Mapping[int, Balance], pairs: Sequence[Pair], tests: int) -> list[int]:
    """Small groups can never reach the alarm's level, so less is asked in two cases.

    One is a trait that separates the arms completely. The other is a trait that is already
    known to differ for the arm elsewhere in the table.
    """
    suspects = {
        pairs[place].arm
        for place, found in balances.items()
        if found.p_value * tests <= (LEVEL if found.imbalance.complete else _ALARM)
    }
    return [
        place
        for place, found in balances.items()
        if pairs[place].arm in suspects and found.p_value <= LEVEL
    ]
