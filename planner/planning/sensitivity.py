"""Which assumption matters most to a list that is already chosen."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from planner.planning import break_even, outcomes
from planner.planning.effect.money import OfferValue
from planner.planning.results import (
    MARGIN_POINTS,
    USE_POINTS,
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
        return [
            sum(changed(each, sign).profit(each.expected) for each in lists) for sign in (-1, 1)
        ]

    def used(each: OfferValue, sign: int) -> OfferValue:
        use = min(max(each.offer.use + sign * USE_POINTS, 0), 1)
        return replace(each, offer=replace(each.offer, use=use))

    def revalued(each: OfferValue, sign: int) -> OfferValue:
        factor, offer = 1 + sign * VALUE_SHARE, each.offer
        discount = each.discount * (factor if offer.percent_off or offer.points else 1)
        return replace(each, order_value=each.order_value * factor, discount=discount)

    levels = np.exp(np.array([-_TENTH, _TENTH]) * level_error)
    ends = {
        Assumption.LIFT: np.quantile(outcomes.by_lift(lists), (0.1, 0.9)).tolist(),
        Assumption.LEVEL: [float(outcomes.by_lift(lists, level).mean()) for level in levels],
        Assumption.MARGIN: either_way(
            lambda each, sign: replace(each, margin=min(each.margin + sign * MARGIN_POINTS, 1))
        ),
        Assumption.USE: either_way(used),
        Assumption.VALUE: either_way(revalued),
    }
    found = [Sensitivity(each, min(pair), max(pair)) for each, pair in ends.items()]
    return tuple(sorted((s for s in found if s.high - s.low > 1e-6), key=lambda s: s.low - s.high))
