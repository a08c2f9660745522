"""What a plan rests on: the order model and an assumption, a past campaign, or a test."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.common.errors import InputError
from planner.domain.offer import Offer
from planner.planning.effect.effects import (
    AssumedLift,
    Effect,
    ModelledResponse,
    ProspectResponse,
    TestedUplift,
)
from planner.planning.results import Evidence, Knowledge

_DOUBT_OF_DIFFERENCES = 0.3
"""How far a person's difference from the average effect is doubted, as a share of it."""


class Basis(Protocol):
    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        """`centre` is the lift that would be assumed for each of them."""

    def knowledge(self, offer: Offer) -> Knowledge: ...


class Assumed:
    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        p_without = people["p_buy"].to_numpy(float)
        p_early = np.minimum(people["p_early"].to_numpy(float), p_without)
        return AssumedLift(p_without, p_early, centre)

    def knowledge(self, offer: Offer) -> Knowledge:
        return Knowledge(Evidence.ASSUMED)


@dataclass(frozen=True)
class PastResponse:
    """People have the column `p_model`."""

    prospects: bool

    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        p_with = people["p_model"].to_numpy(float)
        return ProspectResponse(p_with) if self.prospects else ModelledResponse(p_with, centre)

    def knowledge(self, offer: Offer) -> Knowledge:
        return Knowledge(Evidence.RESPONSE)


@dataclass(frozen=True)
class PastTest:
    """People have the columns `p_model`, under the control, and `uplift:ARM` for each arm."""

    errors: Mapping[str, float]
    """The standard error of each arm's average effect."""

    def effect(self, offer: Offer, people: pd.DataFrame, centre: Floats) -> Effect:
        arm = self._arm(offer)
        uplift = people[f"uplift:{arm}"].to_numpy(float)
        unusual = uplift - uplift.mean() if len(uplift) else uplift
        error = np.hypot(self.errors[arm], _DOUBT_OF_DIFFERENCES * unusual)
        return TestedUplift(people["p_model"].to_numpy(float), uplift, error)

    def knowledge(self, offer: Offer) -> Knowledge:
        return Knowledge(Evidence.MEASURED, tests=1, measured=1.0)

    def _arm(self, offer: Offer) -> str:
        for arm in self.errors:
            if len(self.errors) == 1 or arm.casefold() == offer.name.casefold():
                return arm
        arms = ", ".join(f"“{arm}”" for arm in self.errors)
        raise InputError(
            f"The model knows the arms {arms}. Name the offer after the one that it repeats."
        )
