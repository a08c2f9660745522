"""Where a plan's baseline comes from: the order model, a trained model or the sales of some goods.

Each basis only says who would order anyway, and what to assume. The rest is the same for all.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.common.errors import InputError
from planner.domain.channel import Channel
from planner.domain.goods import Goods
from planner.domain.offer import Offer
from planner.domain.rewards import usual_reward_share
from planner.planning.effect import lift
from planner.planning.effect.customers import Customers
from planner.planning.effect.priors import Prior
from planner.planning.results import Evidence, Knowledge

_REPEATED = 0.3
"""How far a past test's effect may stray when it is repeated, as a share of it."""
_USUAL_DOUBT = 0.35
"""The standard deviation of a lift under `Prior()`."""
_NEAR = 1e-4


def column(name: str, of: Goods | Channel | None) -> str:
    """Of an audience's people."""
    if isinstance(of, Goods):
        return f"{name}:{of.kind}:{of.name}"
    return f"{name}:{of}" if of else name


@dataclass(frozen=True)
class Basis:
    """The order model. People have its columns, `p_early`, and perhaps a `column` of `freshness`
    for a channel. For each of the `goods` they have one of `p_buy`, `p_early`, `order_value` and
    `sway`, by which the assumed lift is shared out."""

    goods: Mapping[Goods, Knowledge] = field(default_factory=dict)

    def customers(self, offer: Offer, people: pd.DataFrame) -> Customers:
        p_without, p_early, value = (
            people[column(name, offer.goods)].to_numpy(float)
            for name in ("p_buy", "p_early", "order_value")
        )
        centre = lift.centre(offer, usual_reward_share(offer, value))
        orders = p_without if offer.goods else people["expected_orders"].to_numpy(float)
        if offer.goods:
            shared = people[column("sway", offer.goods)].to_numpy(float)
            centre = np.where(centre > 1, 1 + (centre - 1) * shared, centre)
        p_without, p_early, orders, centre = self._chances(
            offer, people, p_without, np.minimum(p_early, p_without), orders, centre
        )
        freshness = people.get(column("freshness", offer.channel), np.ones(len(people)))
        days_since = people["days_since"].to_numpy(float)
        return Customers(
            p_without, p_early, orders, value, days_since, centre, np.asarray(freshness, float)
        )

    def prior(self, offer: Offer, customers: Customers) -> Prior:
        some = customers.order_value[:: len(customers) // 1000 + 1]
        return Prior.of(offer, float(usual_reward_share(offer, some).sum() / max(len(some), 1)))

    def knowledge(self, offer: Offer) -> Knowledge:
        return self.goods[offer.goods] if offer.goods else Knowledge(Evidence.ASSUMED)

    def _chances(self, offer: Offer, people: pd.DataFrame, *usual: Floats) -> tuple[Floats, ...]:
        """`p_without`, `p_early`, `expected_orders` and `centre`, from the order model's."""
        return usual


@dataclass(frozen=True)
class PastResponse(Basis):
    """People have the column `p_model`. The assumed lift says how much would have come anyway."""

    prospects: bool = False

    def prior(self, offer: Offer, customers: Customers) -> Prior:
        return Prior(no_effect=0.01) if self.prospects else super().prior(offer, customers)

    def knowledge(self, offer: Offer) -> Knowledge:
        return Knowledge(Evidence.RESPONSE)

    def _chances(self, offer: Offer, people: pd.DataFrame, *usual: Floats) -> tuple[Floats, ...]:
        p_with, centre = people["p_model"].to_numpy(float), usual[-1]
        if self.prospects:
            never = np.zeros_like(p_with)
            return never, 1 + never, never, 1 / (1 - np.minimum(p_with, 1 - 1e-9))
        p_without = p_with / (p_with + (1 - p_with) * centre)
        return p_without, p_without, p_without, centre


@dataclass(frozen=True)
class PastTest(Basis):
    """People have the columns `p_model`, under the control, and `uplift:ARM` for each arm."""

    errors: Mapping[str, float] = field(default_factory=dict)
    """The standard error of each arm's average effect."""

    def prior(self, offer: Offer, customers: Customers) -> Prior:
        if not (self._repeats(offer) and customers.sway.any()):
            return super().prior(offer, customers)
        error = np.hypot(self.errors[self._arm(offer)], _REPEATED * customers.assumed.mean())
        width = error / customers.sway.mean() / _USUAL_DOUBT
        return Prior(
            no_effect=0.02,
            width=round(float(np.clip(width, 0.1, 1)), 1),
            untested=super().prior(offer, customers),
        )

    def knowledge(self, offer: Offer) -> Knowledge:
        if not self._repeats(offer):
            return Knowledge(Evidence.ASSUMED)
        return Knowledge(Evidence.MEASURED, tests=1)

    def _chances(self, offer: Offer, people: pd.DataFrame, *usual: Floats) -> tuple[Floats, ...]:
        p_without = np.clip(people["p_model"].to_numpy(float), _NEAR, 1 - _NEAR)
        uplift = people[f"uplift:{self._arm(offer)}"].to_numpy(float)
        rise = np.clip(p_without + uplift, _NEAR / 2, 1 - _NEAR / 2) - p_without
        return p_without, p_without, p_without, lift.ratio_that_wins(p_without, p_without, rise)

    def _repeats(self, offer: Offer) -> bool:
        """A table does not say what its arms gave away, so only its name shows that a reward was
        tested."""
        return not offer.has_discount or self._arm(offer).casefold() == offer.name.casefold()

    def _arm(self, offer: Offer) -> str:
        for arm in self.errors:
            if len(self.errors) == 1 or arm.casefold() == offer.name.casefold():
                return arm
        arms = ", ".join(f"“{arm}”" for arm in self.errors)
        raise InputError(
            f"The model knows the arms {arms}. Name the offer after the one that it repeats."
        )
