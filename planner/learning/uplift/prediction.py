"""A recipe and its rows, made into something that scores people."""

import numpy as np
import pandas as pd

from planner.common.arrays import Floats
from planner.common.errors import InputError
from planner.common.progress import Progress, part, silent
from planner.learning.encoding import Encoder
from planner.learning.fitting import single_threaded
from planner.learning.outcome import values_of
from planner.learning.uplift.arms import arm_codes
from planner.learning.uplift.calibration import (
    EffectCalibration,
    best_arms,
    contact_weights,
    reactions,
)
from planner.learning.uplift.learners import Scorer, fit_learner
from planner.learning.uplift.outcome_model import FOLDS, People, encoded
from planner.learning.uplift.results import UpliftRecipe
from planner.learning.uplift.trial import Experiment


class UpliftPredictor:
    def __init__(
        self, recipe: UpliftRecipe, encoder: Encoder, trial: Experiment, scorers: list[Scorer]
    ) -> None:
        self.recipe = recipe
        self._encoder, self._expect, self._scorers = encoder, trial.expected.predict, scorers
        expected, scores = self._scores(trial.people)
        self._weights = contact_weights(recipe.winners, trial.arms, scores)
        self._calibrated = EffectCalibration(
            recipe, trial.outcome, expected - self._weights @ scores, scores
        )

    def effects(self, values: pd.DataFrame) -> tuple[Floats, dict[str, Floats]]:
        """Each person's expected outcome under the control, and what each arm adds to it."""
        if not len(values):
            return np.empty(0), {arm: np.empty(0) for arm in self.recipe.arms}
        with single_threaded():
            expected, scores = self._scores(encoded(self._encoder, values))
        baseline, effects = self._calibrated(expected - self._weights @ scores, scores)
        return baseline, dict(zip(self.recipe.arms, effects, strict=True))

    def predict(self, values: pd.DataFrame, progress: Progress = silent) -> pd.DataFrame:
        progress("Scoring", 0)
        baseline, by_arm = self.effects(values)
        effects = list(by_arm.values())
        if len(effects) == 1:
            columns = {"score": effects[0]}
            prediction = reactions(self.recipe, 0, baseline, effects[0])
        else:
            columns = {f"score_{arm}": effect for arm, effect in by_arm.items()}
            names = np.array([self.recipe.control, *self.recipe.arms])
            prediction = names[best_arms(self.recipe, effects)]
        if not self.recipe.randomised:
            prediction = np.full(len(values), "cannot tell")
        return pd.DataFrame(columns | {"prediction": prediction}, index=values.index)

    def _scores(self, people: People) -> tuple[Floats, list[Floats]]:
        expected = self._expect(people)
        return expected, [scorer(people, expected) for scorer in self._scorers]


def fit(recipe: UpliftRecipe, rows: pd.DataFrame, progress: Progress = silent) -> UpliftPredictor:
    arms = arm_codes(rows[recipe.arm], recipe.arm_keys)
    outcome = values_of(rows[recipe.outcome], recipe.task, recipe.outcome_keys)
    usable = (arms >= 0) & np.isfinite(outcome)
    rows, arms, outcome = rows[usable], arms[usable], outcome[usable]
    for code, name in enumerate((recipe.control, *recipe.arms)):
        if np.sum(arms == code) < FOLDS:
            raise InputError(
                f"Too few of the people in “{name}” are left in this model's rows. Train it again."
            )
    with single_threaded():
        encoder = Encoder(recipe.features, rows)
        people, fitting = encoded(encoder, rows), part(progress, 0, 0.6)
        trial = Experiment.of(
            people, outcome, arms, recipe.task, fitting, randomised=recipe.randomised
        )
        scorers = []
        for done, (name, winner) in enumerate(zip(recipe.arms, recipe.winners, strict=True)):
            progress(f"Learning whom “{name}” moves", 0.6 + 0.35 * done / len(recipe.arms))
            scorers.append(fit_learner(winner.learner, trial.training_set(done + 1)))
        progress("Setting the level", 0.95)
        return UpliftPredictor(recipe, encoder, trial, scorers)
