"""What is believed of one offer's lift in each cell, after its own tests and other offers'."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from planner.common.arrays import Floats
from planner.planning.effect.pooling import cells, shapes
from planner.planning.effect.pooling.likelihood import Likelihood

RELATED = 0.6
"""The chance that an offer takes after the shop's others. Otherwise they say nothing of it."""
_SHARED = 0.7
"""The correlation of the lifts of offers that do."""
_TYPICAL = np.tensordot(shapes.CHANCE, shapes.COVARIANCE, 1)
_LOCAL = 0.4**2 * cells.alike(1.5) * (1 + cells.together(cells.RECENCY)) / 2


@dataclass(frozen=True)
class Beliefs:
    """A mixture of normals in the log lift less the assumed one: a row for each component."""

    chance: Floats
    works: NDArray[np.bool_]
    mean: Floats
    covariance: Floats
    left: Floats
    """What the tests leave of a normal prior's covariance. It does not depend on how they came
    out, so it only shrinks as they are added."""
    unseen: Floats
    """The share of each cell's doubt that would be left if it could learn only from this offer's
    tests of it and of its near neighbours: 1 where there were none."""

    @classmethod
    def of(cls, own: Likelihood, others: Sequence[Likelihood]) -> Beliefs:
        chance, works, mean, covariance = (
            shapes.CHANCE,
            shapes.WORKS,
            shapes.MEAN,
            shapes.COVARIANCE,
        )
        if others:
            like, shift, doubt = _from_others(others)
            chance = np.concatenate([(1 - RELATED) * chance, RELATED * like])
            works, mean = np.vstack([works, works]), np.vstack([mean, mean + shift])
            covariance = np.vstack([covariance, (1 - _SHARED) * covariance + doubt])
        start = np.where(works, mean, -own.assumed)
        fit, shift, covariance = _updated(covariance, own.precision, own.pull, start)
        chance = softmax(np.log(np.maximum(chance, 1e-300)) + fit)
        unseen = np.diag(_narrowed(_LOCAL, own.precision)) / np.diag(_LOCAL)
        return cls(chance, works, mean + shift, covariance, _left(own, others), unseen)

    @cached_property
    def marginals(self) -> tuple[Floats, Floats, Floats]:
        """For each cell the chance of no effect, and the mean and the standard deviation of the
        logarithm for the log-normal that has the mean and the variance of the rest."""
        weight = self.chance[:, None] * self.works + 1e-200 * self.works
        variance = np.maximum(np.einsum("hcc->hc", self.covariance), 0)
        first, second = (
            np.log(np.average(np.exp(n * self.mean + n**2 * variance / 2), 0, weight))
            for n in (1, 2)
        )
        spread = np.maximum(second - 2 * first, 1e-12)
        return np.clip(1 - weight.sum(axis=0), 0, 1), first - spread / 2, np.sqrt(spread)

    def measured(self, mix: Floats) -> float:
        """The share of the doubt that is gone, of the mean lift over that mix of cells."""
        return float(np.clip(1 - (mix @ self.left @ mix) / (mix @ _TYPICAL @ mix), 0, 1))

    def draws(self, count: int, random: np.random.Generator) -> tuple[NDArray[np.bool_], Floats]:
        """Equally likely rows: where the contact works, and there its log lift less the assumed."""
        half = random.standard_normal((-(-count // 2), cells.COUNT))
        deviates = np.stack([half, -half], axis=1).reshape(-1, cells.COUNT)[:count]
        edges = np.cumsum(self.chance)[:-1]
        component = np.searchsorted(edges, (np.arange(count) // 2 + 0.5) / len(half))
        drawn = self.mean[component]
        for each in np.unique(component):
            root = np.linalg.cholesky(self.covariance[each] + 1e-8 * np.eye(cells.COUNT))
            drawn[component == each] += deviates[component == each] @ root.T
        return self.works[component], drawn


def _updated(
    covariance: Floats, precision: Floats, pull: Floats, mean: Floats
) -> tuple[Floats, Floats, Floats]:
    """For each normal prior: its log evidence, the move of its mean, and its new covariance."""
    # Only the tested cells enter the system, and no covariance is inverted, since some are 0.
    seen = np.flatnonzero(np.einsum("...cc->...c", precision).reshape(-1, cells.COUNT).any(axis=0))
    across, told = covariance[:, :, seen], precision[..., seen, :][..., seen]
    system = np.eye(len(seen)) + told @ across[:, seen]
    after = covariance - across @ np.linalg.solve(system, told @ across.transpose(0, 2, 1))
    slope = pull - _times(precision, mean)
    shift = _times(after, slope)
    fit = ((pull + slope) * mean + slope * shift).sum(axis=1) - np.linalg.slogdet(system)[1]
    return fit / 2, shift, after


def _from_others(others: Sequence[Likelihood]) -> tuple[Floats, Floats, Floats]:
    """Each shape's chance, and the mean and covariance of the part that offers share."""
    fit = np.log(shapes.CHANCE)
    precision, pull = np.zeros_like(shapes.COVARIANCE), np.zeros_like(shapes.MEAN)
    for other in others:
        start = np.where(shapes.WORKS, shapes.MEAN, -other.assumed)
        own = (1 - _SHARED) * shapes.COVARIANCE
        alone, shift, after = _updated(own, other.precision, other.pull, start)
        fit += alone
        precision += other.precision - other.precision @ after @ other.precision
        pull += other.pull - _times(other.precision, start + shift)
    shared, shift, after = _updated(_SHARED * shapes.COVARIANCE, precision, pull, 0 * pull)
    return softmax(fit + shared), shift, after


def _left(own: Likelihood, others: Sequence[Likelihood]) -> Floats:
    prior, shared = _TYPICAL, RELATED * _SHARED
    if others:
        apart = (1 - shared) * _TYPICAL
        told = np.sum([_narrowed(other.precision, apart) for other in others], axis=0)
        prior = apart + _narrowed(shared * _TYPICAL, told)
    return _narrowed(prior, own.precision)


def _narrowed(covariance: Floats, precision: Floats) -> Floats:
    system = np.eye(cells.COUNT) + covariance @ precision
    return np.asarray(np.linalg.solve(system, covariance), np.float64)


def _times(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray((matrices @ vectors[..., None])[..., 0])
