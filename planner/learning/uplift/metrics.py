"""What a test shows, as functions of arrays. `chance` is each person's chance of being treated."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from planner.common.arrays import Flags, Floats


@dataclass(frozen=True)
class Measured:
    value: float
    error: float

    @property
    def z(self) -> float:
        return self.value / self.error if self.error > 0 else 0.0


def critical(level: float, people: int) -> float:
    """The standard errors that chance exceeds, on one side, with probability `level`."""
    return float(stats.t.isf(level, max(people - 1, 1)))


def difference(outcome: Floats, treated: Flags, chance: Floats) -> Measured:
    """Treated less control, each weighted to stand for everybody (Hájek, 1971)."""
    with_, without, rest = _split(outcome, treated, chance)
    return Measured(with_ - without, _error(rest, treated, chance))


def trend(outcome: Floats, treated: Flags, chance: Floats, score: Floats) -> Measured:
    """The rise in the effect for one standard deviation of a held-out score.

    The best linear predictor of Chernozhukov, Demirer, Duflo and Fernández-Val (2018).
    """
    if score.std() < 1e-12:
        return Measured(0.0, 0.0)
    rest = _split(outcome, treated, chance)[2] * (score - score.mean()) / score.std()
    return Measured(float(np.mean(rest * _signed(treated, chance))), _error(rest, treated, chance))


def qini_curve(outcome: Floats, treated: Flags, score: Floats) -> tuple[Floats, Floats]:
    """People reached, best first, and the extra outcome among the treated (Radcliffe, 2007).

    People with the same score are reached together.
    """
    order = np.argsort(-score, kind="stable")
    ends = np.append(np.flatnonzero(np.diff(score[order])), len(score) - 1)
    contacted = np.cumsum(treated[order])[ends]
    others = ends + 1 - contacted
    with_ = np.cumsum((outcome * treated)[order])[ends]
    without = np.cumsum((outcome * ~treated)[order])[ends]
    extra = with_ - without * contacted / np.maximum(others, 1)
    return np.append(0.0, ends + 1), np.append(0.0, extra)


def qini(outcome: Floats, treated: Flags, score: Floats) -> float:
    """The area between the curve and chance, as a share of hindsight's (Radcliffe, 2007)."""

    def area(ranking: Floats) -> float:
        people, extra = qini_curve(outcome, treated, ranking)
        return float(np.trapezoid(extra, people) - extra[-1] * people[-1] / 2)

    best = area(np.where(treated, outcome, -outcome))
    return area(score) / best if best > 0 else 0.0


def _signed(treated: Flags, chance: Floats) -> Floats:
    return np.where(treated, 1 / chance, -1 / (1 - chance))


def _split(outcome: Floats, treated: Flags, chance: Floats) -> tuple[float, float, Floats]:
    with_ = float(np.average(outcome[treated], weights=1 / chance[treated]))
    without = float(np.average(outcome[~treated], weights=1 / (1 - chance[~treated])))
    return with_, without, outcome - np.where(treated, with_, without)


def _error(rest: Floats, treated: Flags, chance: Floats) -> float:
    """The larger of Welch's and the pooled error.

    A small arm that happens to hold no buyer has no variance of its own, and Welch's alone would
    call that certainty.
    """
    own = np.sum((rest * _signed(treated, chance)) ** 2)
    pooled = np.sum(rest**2 / (chance * (1 - chance)))
    return float(np.sqrt(max(own, pooled) / (len(rest) * max(len(rest) - 2, 1))))
