"""What a contact does to each customer's chance of ordering, and how well that is known."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit, ndtri

from planner.common.arrays import Floats
from planner.planning.effect import lift

Subset = NDArray[np.intp] | NDArray[np.bool_]

_NEAR = 1e-6


class Chances(NamedTuple):
    p_without: Floats
    p_with: Floats

    def take(self, rows: Subset) -> Chances:
        return Chances(self.p_without[rows], self.p_with[rows])


class LiftPosterior(NamedTuple):
    """Each customer's lift: none at all with the chance `nil`, and otherwise log-normal."""

    p_early: Floats
    nil: Floats
    mean: Floats
    spread: Floats
    """With `mean`, of the logarithm."""
    unmeasured: Floats
    """The share of the prior's doubt that no test has removed."""


@dataclass(frozen=True)
class Effect(ABC):
    """Each field that is an array has a value per customer."""

    @abstractmethod
    def expected(self) -> Chances: ...

    @abstractmethod
    def at(self, odds_ratio: float) -> Chances:
        """If the lift were exactly this."""

    @abstractmethod
    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        """A row for each row of `level`, the factor by which all ordering is misjudged. A row has
        one draw of the lift for everybody, so that its error does not average out."""

    @property
    @abstractmethod
    def odds_ratio(self) -> Floats:
        """The lift to expect."""

    def extra_spend(self) -> Floats:
        """What each is expected to spend on top of one order. It is 0 until it is measured."""
        return np.zeros_like(self.odds_ratio)

    def posterior(self) -> LiftPosterior | None:
        """None where later plans would not learn from a test of it."""
        return None

    def likeness(self) -> Floats:
        """Equal for customers who may be pooled in a simulation."""
        chance = logit(np.clip(self.at(1.0).p_with, _NEAR, 1 - _NEAR))
        return np.asarray(np.round(5 * chance) * 1000 + np.round(10 * np.log(self.odds_ratio)))

    def take(self, rows: Subset) -> Self:
        return replace(self, **{name: values[rows] for name, values in self._arrays().items()})

    def pooled(self, band: NDArray[np.intp]) -> Self:
        """One average customer for each band."""
        size = np.bincount(band)
        means = {name: np.bincount(band, values) / size for name, values in self._arrays().items()}
        return replace(self, **means)

    def _arrays(self) -> dict[str, Floats]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}


@dataclass(frozen=True)
class AssumedLift(Effect):
    """The order model's chance, its odds raised by the prior."""

    p_without: Floats
    p_early: Floats
    centre: Floats

    def expected(self) -> Chances:
        return Chances(self.p_without, lift.averaged(self._raised, self.centre))

    def at(self, odds_ratio: float) -> Chances:
        return Chances(self.p_without, self._raised(odds_ratio))

    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        p_without, p_early = scaled(self.p_without, level), scaled(self.p_early, level)
        ratios = lift.quantiles(self.centre, len(level))
        return Chances(p_without, lift.raised(p_without, p_early, ratios))

    @property
    def odds_ratio(self) -> Floats:
        return self.centre

    def posterior(self) -> LiftPosterior:
        mean, ones = np.log(lift.working_ratio(self.centre, 0)), np.ones_like(self.centre)
        return LiftPosterior(self.p_early, lift.NO_EFFECT * ones, mean, lift.SPREAD * ones, ones)

    def _raised(self, odds_ratio: Floats | float) -> Floats:
        return lift.raised(self.p_without, self.p_early, odds_ratio)


@dataclass(frozen=True)
class ModelledResponse(Effect):
    """A past campaign's response, of which the prior says how much would have come anyway."""

    p_with: Floats
    centre: Floats

    def expected(self) -> Chances:
        p_without = lift.averaged(lambda ratio: lift.lowered(self.p_with, ratio), self.centre)
        return Chances(p_without, self.p_with)

    def at(self, odds_ratio: float) -> Chances:
        return Chances(lift.lowered(self.p_with, odds_ratio), self.p_with)

    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        p_with = scaled(self.p_with, level)
        return Chances(lift.lowered(p_with, lift.quantiles(self.centre, len(level))), p_with)

    @property
    def odds_ratio(self) -> Floats:
        return self.centre


@dataclass(frozen=True)
class ProspectResponse(Effect):
    """People who cannot buy unless they are contacted, so that no lift comes into it."""

    p_with: Floats

    def expected(self) -> Chances:
        return Chances(np.zeros_like(self.p_with), self.p_with)

    def at(self, odds_ratio: float) -> Chances:
        return self.expected()

    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        p_with = scaled(self.p_with, level)
        return Chances(np.zeros_like(p_with), p_with)

    @property
    def odds_ratio(self) -> Floats:
        return np.ones_like(self.p_with)


@dataclass(frozen=True)
class TestedUplift(Effect):
    """A randomised test's control group, and the difference that the contact made."""

    p_without: Floats
    uplift: Floats
    error: Floats

    def expected(self) -> Chances:
        return Chances(self.p_without, np.clip(self.p_without + self.uplift, 0, 1))

    def at(self, odds_ratio: float) -> Chances:
        return Chances(self.p_without, lift.raised(self.p_without, self.p_without, odds_ratio))

    def draws(self, level: Floats, random: np.random.Generator) -> Chances:
        deviates = ndtri((np.arange(len(level)) + 0.5) / len(level))[:, None]
        p_with = np.clip(self.p_without + self.uplift + deviates * self.error, 0, 1)
        return Chances(scaled(self.p_without, level), scaled(p_with, level))

    @property
    def odds_ratio(self) -> Floats:
        p_without, p_with = (np.clip(p, 1e-4, 1 - 1e-4) for p in self.expected())
        return np.asarray(np.exp(logit(p_with) - logit(p_without)))


def scaled(chance: Floats, level: Floats) -> Floats:
    """The chance of an order if orders came `level` times as often."""
    return np.asarray(1 - (1 - chance) ** level)
