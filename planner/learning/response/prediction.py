"""A recipe and its training rows, made into something that scores new rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.common.errors import InputError
from planner.common.progress import Progress, part, silent
from planner.learning.calibration import calibrated
from planner.learning.fitting import single_threaded
from planner.learning.outcome import known_rows, score_and_label
from planner.learning.request import Task
from planner.learning.response.learners import FittedLearner, Sample, fit_one, ticking
from planner.learning.response.preprocessing import Design
from planner.learning.response.selection import blended
from planner.learning.results import Recipe

_BATCH = 20_000


@dataclass(frozen=True)
class Predictor:
    recipe: Recipe
    design: Design
    models: tuple[FittedLearner, ...]
    span: tuple[float, float]
    """The lowest and highest outcome seen, between which a forecast amount stays."""

    def predict(self, values: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
        """`score` and `prediction`, with the index of `values`."""
        if missing := [f"“{f.name}”" for f in self.recipe.features if f.name not in values]:
            raise InputError(f"The model needs columns that are missing: {', '.join(missing)}.")
        batches = [np.empty((0, len(self.recipe.labels) or 1))]
        with single_threaded():
            for start in range(0, len(values), _BATCH):
                progress("Scoring", start / len(values))
                batches.append(self._forecast(values.iloc[start : start + _BATCH]))
        forecast = np.vstack(batches)
        if self.recipe.task is Task.AMOUNT:
            amounts = np.clip(forecast[:, 0], *self.span)
            return pd.DataFrame({"score": amounts, "prediction": amounts}, index=values.index)
        score, prediction = score_and_label(self.recipe, forecast)
        return pd.DataFrame({"score": score, "prediction": prediction}, index=values.index)

    def _forecast(self, values: pd.DataFrame) -> Floats:
        inputs = self.design.unseen(values)
        weights = [model.member.weight for model in self.models]
        forecast = blended([model.predict(inputs) for model in self.models], weights)
        return calibrated(forecast, self.recipe.calibration)


def fit(recipe: Recipe, rows: pd.DataFrame, progress: Progress = silent) -> Predictor:
    """The same recipe and rows always give the same predictor."""
    progress("Preparing the model", 0)
    rows, outcome = known_rows(recipe, rows)
    design = Design(recipe.features, rows, recipe.task, outcome)
    sample = Sample(recipe.task, len(recipe.labels), design.training(rows), outcome)
    models, share = [], 1 / len(recipe.members)
    with single_threaded():
        for done, member in enumerate(recipe.members):
            step = part(progress, done * share, (done + 1) * share)
            models.append(fit_one(member, sample, ticking(step, f"Fitting: {member.learner}")))
    progress("Preparing the model", 1)
    return Predictor(recipe, design, tuple(models), (outcome.min(), outcome.max()))
