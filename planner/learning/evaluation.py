"""A model's card, from its out-of-fold forecasts."""

from dataclasses import dataclass, replace

import numpy as np

from planner.common.arrays import Floats, Rows
from planner.learning import metrics
from planner.learning.metrics import losses
from planner.learning.outcome import Outcome
from planner.learning.request import Task
from planner.learning.results import Calibration, Card, ContestEntry, Member, Recipe, Validation

BLEND = "blend"
_FEW_CASES = 50


@dataclass(frozen=True)
class OutOfFold:
    """The tested rows of all the folds, end to end."""

    members: tuple[Member, ...]
    forecasts: tuple[Floats, ...]
    guesses: Floats
    """The forecast that knows only the average of the fold's training rows."""
    outcome: Floats
    folds: Rows
    units: Rows


@dataclass(frozen=True)
class Winner:
    members: tuple[Member, ...]
    calibration: Calibration
    forecast: Floats
    """With weights and calibration from the other folds, so that choosing does not flatter it."""


@dataclass(frozen=True)
class Trained:
    recipe: Recipe
    card: Card
    rows: Rows
    """The positions of the table's rows to fit the recipe to."""


def card_of(
    name: str,
    outcome: Outcome,
    rows: int,
    validation: Validation,
    held_out: OutOfFold,
    winner: Winner,
) -> Card:
    task, truth, forecast, units = outcome.task, held_out.outcome, winner.forecast, held_out.units
    if task is Task.AMOUNT:
        forecast = np.clip(forecast, outcome.values.min(), outcome.values.max())
    floor = -np.inf if task is Task.AMOUNT else 0.0
    merit = metrics.estimate(metrics.merit(task, forecast, truth), units, floor)
    gains = losses(held_out.guesses, truth) - losses(forecast, truth)
    gain = metrics.estimate(metrics.mean_of(gains), units, ceiling=np.inf)
    card = Card(
        task=task,
        outcome=name,
        labels=outcome.labels,
        rows=rows,
        useful=gain.low > 0,
        model=BLEND if len(winner.members) > 1 else str(winner.members[0].learner),
        validation=validation,
        average=float(truth.mean()),
        contest=_entries(task, held_out, winner),
    )
    if task is Task.AMOUNT:
        error = float(np.abs(forecast[:, 0] - truth).mean())
        card = replace(card, useful=card.useful and merit.value > 0, r_squared=merit)
        return _with_bands(replace(card, mean_error=error), forecast[:, 0], truth)
    card = replace(
        card,
        accuracy=metrics.estimate(metrics.merit(Task.CLASS, forecast, truth), units, 0.0),
        log_loss=float(losses(forecast, truth).mean()),
        confusion=metrics.confusion(forecast, truth, outcome.labels),
    )
    if task is Task.CLASS:
        commonest = float(np.bincount(truth.astype(int)).max() / len(truth))
        right = (forecast.argmax(axis=1) == truth).astype(float)
        bands = metrics.bands(forecast.max(axis=1), right, _band_count(right))
        return replace(card, average=commonest, bands=bands)
    card = replace(card, useful=merit.low > 0.5 and gain.value > 0, auc=merit)
    if (cases := int(min(truth.sum(), (1 - truth).sum()))) < _FEW_CASES:
        few = f"Only {cases} tested rows had the rarer outcome, so every figure here is rough."
        card = replace(card, warnings=(few,))
    return _with_bands(card, forecast[:, 1], truth)


def _band_count(truth: Floats) -> int:
    return 10 if len(truth) >= 300 else 5


def _with_bands(card: Card, scores: Floats, truth: Floats) -> Card:
    top = None
    if truth.min() >= 0 and truth.any():
        top = float(metrics.bands(scores, truth, 5)[0].actual / 5 / truth.mean())
    return replace(card, bands=metrics.bands(scores, truth, _band_count(truth)), top_share=top)


def _entries(task: Task, held_out: OutOfFold, winner: Winner) -> tuple[ContestEntry, ...]:
    def entry(name: str, forecast: Floats, weight: float) -> ContestEntry:
        loss = float(losses(forecast, held_out.outcome).mean())
        merit = metrics.merit(task, forecast, held_out.outcome)(np.ones(len(forecast)))
        return ContestEntry(name, loss**0.5 if task is Task.AMOUNT else loss, merit, weight)

    weights = {member.learner: member.weight for member in winner.members}
    entries = [
        entry(str(member.learner), forecast, weights.get(member.learner, 0.0))
        for member, forecast in zip(held_out.members, held_out.forecasts, strict=True)
    ]
    entries.append(entry("the average for everybody", held_out.guesses, 0.0))
    entries.sort(key=lambda entry: entry.loss)
    return entry("the result, calibrated", winner.forecast, 1.0), *entries
