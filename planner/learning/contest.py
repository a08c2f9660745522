"""Learning one column from the others, by a cross-validated contest."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from planner.common.arrays import Floats, Rows
from planner.common.dataset import Dataset
from planner.common.errors import InputError
from planner.common.progress import Progress, part, silent
from planner.learning import limits
from planner.learning.blending import blended, calibrated
from planner.learning.design import Design, Inputs
from planner.learning.drivers import find_drivers
from planner.learning.features import choose_features
from planner.learning.judging import Trials, Winner, card_of, choose_winner
from planner.learning.leakage import Screening, screen
from planner.learning.learners import (
    Model,
    Sample,
    average_of,
    entrants,
    fit_one,
    grown,
    steady,
    ticking,
    tune,
)
from planner.learning.outcome import Outcome, read_outcome
from planner.learning.request import Request
from planner.learning.results import Card, Recipe, Validation
from planner.learning.validation import Scheme, choose_scheme


@dataclass(frozen=True)
class TrainedResponse:
    recipe: Recipe
    card: Card
    rows: Rows
    """The positions of the table's rows to fit the recipe to."""


@dataclass(frozen=True)
class _FirstFold:
    design: Design
    models: tuple[Model, ...]

    def forecast(self, winner: Winner, inputs: Inputs) -> Floats:
        fitted = {model.member.learner: model for model in self.models}
        forecasts = [fitted[member.learner].predict(inputs) for member in winner.members]
        weights = [member.weight for member in winner.members]
        return calibrated(blended(forecasts, weights), winner.calibration)


def train(data: Dataset, request: Request, progress: Progress = silent) -> TrainedResponse:
    limits.check_size(data, request)
    progress("Looking at the columns", 0)
    outcome = read_outcome(data, request)
    candidates, left_out = choose_features(data, request)
    progress("Looking for columns known only afterwards", 0.02)
    screening = screen(data, request, candidates, outcome)
    leaks = [suspect.column for suspect in screening.suspects if not suspect.used]
    left_out += tuple((name, "it looks known only afterwards") for name in leaks)
    if not screening.features:
        raise InputError(_nothing_left(data, left_out))
    most, most_in_contest = limits.row_limits(screening.features, data.values, len(outcome.labels))
    learnt, entered = limits.within(outcome, most), limits.within(outcome, most_in_contest)
    scheme = choose_scheme(data, request, entered.rows, entered.task, entered.values, set(leaks))
    frame = data.values.iloc[entered.rows]
    with steady():
        trials, first = _hold(frame, entered, screening, scheme, part(progress, 0.05, 0.88))
        progress("Choosing the winner", 0.88)
        winner = choose_winner(trials)
        progress("Measuring the winner", 0.9)
        validation = Validation(
            scheme.split, scheme.column, len(scheme.folds), len(frame), len(trials.outcome)
        )
        card = card_of(request.outcome, outcome, len(learnt.rows), validation, trials, winner)
        if card.useful:
            held = scheme.folds[0].test
            drivers = find_drivers(
                lambda inputs: first.forecast(winner, inputs),
                first.design,
                screening,
                frame.iloc[held],
                entered.values[held],
                ticking(part(progress, 0.92, 1), "Finding what drives the score"),
            )
            card = replace(card, drivers=drivers)
    card = replace(
        card,
        suspects=screening.suspects,
        left_out=left_out,
        notices=learnt.notices,
        warnings=card.warnings + scheme.notices,
    )
    growth = len(learnt.rows) / len(scheme.folds[0].train)
    recipe = Recipe(
        outcome.task,
        request.outcome,
        screening.features,
        outcome.labels,
        outcome.keys,
        tuple(grown(member, growth) for member in winner.members),
        winner.calibration,
    )
    progress("Trained", 1)
    return TrainedResponse(recipe, card, learnt.rows)


def _nothing_left(data: Dataset, left_out: tuple[tuple[str, str], ...]) -> str:
    problem = f"{data.name} has no column to learn from."
    if not left_out:
        return f"{problem} Add what was known about each person beforehand."
    reasons = "; ".join(f"“{name}” ({reason})" for name, reason in left_out[:8])
    return f"{problem} Left out: {reasons}. Use --keep for any that is known beforehand."


def _hold(
    frame: pd.DataFrame, outcome: Outcome, screening: Screening, scheme: Scheme, progress: Progress
) -> tuple[Trials, _FirstFold]:
    """The first fold also settles each learner's one setting."""
    task, classes, folds = outcome.task, len(outcome.labels), scheme.folds
    first: _FirstFold | None = None
    forecasts, guesses = [], []
    for number, fold in enumerate(folds):
        known, truth = frame.iloc[fold.train], outcome.values[fold.train]
        design = Design(screening.features, known, task, truth)
        sample = Sample(task, classes, design.training(known), truth)
        check = Sample(
            task, classes, design.unseen(frame.iloc[fold.test]), outcome.values[fold.test]
        )
        learners = [m.member.learner for m in first.models] if first else entrants(sample)
        models = []
        for position, learner in enumerate(learners):
            done, steps = number * len(learners) + position, len(folds) * len(learners)
            step = f"Round {number + 1} of {len(folds)}: {learner}"
            tick = ticking(part(progress, done / steps, (done + 1) / steps), step)
            tick(0)
            if first:
                models.append(fit_one(first.models[position].member, sample, tick))
            else:
                models.append(tune(learner, sample, check, tick))
        first = first or _FirstFold(design, tuple(models))
        forecasts.append([model.predict(check.inputs) for model in models])
        guesses.append(np.tile(average_of(truth, classes), (len(fold.test), 1)))
    assert first is not None
    tested = np.concatenate([fold.test for fold in folds])
    trials = Trials(
        members=tuple(model.member for model in first.models),
        forecasts=tuple(np.vstack(parts) for parts in zip(*forecasts, strict=True)),
        guesses=np.vstack(guesses),
        outcome=outcome.values[tested],
        folds=np.repeat(np.arange(len(folds)), [len(fold.test) for fold in folds]),
        units=scheme.units[tested],
    )
    return trials, first
