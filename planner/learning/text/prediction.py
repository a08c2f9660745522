"""A text model's recipe and training rows, made into something that scores new texts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.progress import Progress, part, silent
from planner.learning.calibration import calibrated
from planner.learning.fitting import single_threaded
from planner.learning.outcome import known_rows, score_and_label
from planner.learning.results import Recipe
from planner.learning.text.learners import LinearModel, chances, fit_linear
from planner.learning.text.preprocessing import TextInputs

_BATCH = 2000


@dataclass(frozen=True)
class TextPredictor:
    recipe: Recipe
    inputs: TextInputs
    models: tuple[LinearModel, ...]

    def predict(self, values: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
        """`score` and `prediction`; NaN and "" for a text with nothing in it that is known."""
        recipe, texts = self.recipe, values[self.recipe.text].fillna("").tolist()
        weights = np.array([member.weight for member in recipe.members])
        forecast = np.empty((len(texts), len(recipe.labels)))
        known = np.empty(len(texts), bool)
        for start in range(0, len(texts), _BATCH):
            progress("Scoring", start / len(texts))
            batch = slice(start, start + _BATCH)
            inputs = self.inputs.of(texts[batch])
            margins = [model.margins(inputs) for model in self.models]
            forecast[batch] = calibrated(chances(margins, weights), recipe.calibration)
            known[batch] = inputs.getnnz(axis=1) > 0
        score, prediction = score_and_label(recipe, forecast)
        return pd.DataFrame(
            {
                "score": np.where(known, score, np.nan),
                "prediction": np.where(known, prediction, ""),
            },
            index=values.index,
        )


def fit(recipe: Recipe, rows: pd.DataFrame, progress: Progress = silent) -> TextPredictor:
    """The same recipe and rows always give the same predictor."""
    rows, outcome = known_rows(recipe, rows)
    inputs, matrix = TextInputs.learnt(rows[recipe.text].tolist(), part(progress, 0, 0.4))
    models = []
    with single_threaded():
        for done, member in enumerate(recipe.members):
            progress(f"Fitting: {member.learner}", 0.4 + 0.6 * done / len(recipe.members))
            models.append(fit_linear(member, matrix, outcome.astype(np.intp), len(recipe.labels)))
    return TextPredictor(recipe, inputs, tuple(models))
