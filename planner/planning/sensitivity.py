"""Which assumption matters most to a list that is already chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from planner.planning import break_even, outcomes
from planner.planning.effect.value import OfferValue
from planner.planning.results import (
    MARGIN_POINTS,
    VALUE_SHARE,
    Assumption,
    Scenario,
    Sensitivity,
)

_TENTH = 1.2816


def scenarios(lists: Sequence[OfferValue], assumed: float) -> tuple[Scenario, ...]:
    """No effect, then half, all and twice the assumed one."""
    ratios = sorted({max(1 + (assumed - 1) * times, 0.1) for times in (0, 0.5, 1, 2)})
    return tuple(Scenario(ratio, break_even.profit_at(lists, ratio)) for ratio in ratios)


def sensitivities(lists: Sequence[OfferValue], level_error: float) -> tuple[Sensitivity, ...]:
    """The widest first."""

    def either_way(changed: Callable[[OfferValue, int], OfferValue]) -> list[float]:
        return [sum(changed(each, sign).profit() for each in lists) for sign in (-1, 1)]

    def kept(each: OfferValue, sign: int) -> OfferValue:
        return replace(each, margin=np.minimum(each.margin + sign * MARGIN_POINTS, 1))

    def revalued(each: OfferValue, sign: int) -> OfferValue:
        value = each.customers.order_value * (1 + sign * VALUE_SHARE)
        return replace(each, customers=replace(each.customers, order_value=value))

    ends = {
        doubt: np.quantile(outcomes.if_doubting(lists, [doubt]), (0.1, 0.9)).tolist()
        for doubt in outcomes.EFFECT
    }
    levels = np.exp(np.array([-_TENTH, _TENTH]) * level_error)
    ends |= {
        Assumption.LEVEL: [float(outcomes.if_doubting(lists, (), at).mean()) for at in levels],
        Assumption.MARGIN: either_way(kept),
        Assumption.VALUE: either_way(revalued),
    }
    found = [Sensitivity(each, min(pair), max(pair)) for each, pair in ends.items()]
    return tuple(sorted((s for s in found if s.high - s.low > 1e-6), key=lambda s: s.low - s.high))
