"""A stored model made ready to score: its inputs, and its predictor refitted from its rows."""

from collections.abc import Mapping

import pandas as pd

from planner.common.errors import InputError
from planner.common.progress import Progress
from planner.domain.dataset import ColumnType, Dataset, column_key
from planner.learning.request import IGNORE
from planner.learning.response import prediction as response_prediction
from planner.learning.response.prediction import Predictor
from planner.learning.text import prediction as text_prediction
from planner.learning.text.prediction import TextPredictor
from planner.learning.uplift import prediction as uplift_prediction
from planner.learning.uplift.prediction import UpliftPredictor
from planner.learning.uplift.results import UpliftRecipe
from planner.store.db.workspace import Workspace
from planner.store.models import training_rows
from planner.store.models.models import Model

AnyPredictor = Predictor | UpliftPredictor | TextPredictor
# Fitting takes seconds, and a plan is worked out, then saved, with the same model.
_latest: dict[object, AnyPredictor] = {}


def inputs(model: Model) -> Mapping[str, ColumnType]:
    return {feature.name: feature.read_as for feature in model.recipe.features}


def model_inputs(model: Model, data: Dataset) -> pd.DataFrame:
    """The model's columns, under the names that it knows."""
    spelled = {column_key(name): name for name in data.types}
    found = {n: n if n in data.types else spelled.get(column_key(n)) for n in inputs(model)}
    if missing := [f"“{name}”" for name, column in found.items() if column is None]:
        raise InputError(
            f"The model “{model.name}” needs {', '.join(missing)}, which {data.name} lacks. Add "
            f"{'them' if missing[1:] else 'it'}, or train the model again with {IGNORE}."
        )
    return pd.DataFrame({n: data.values[c] for n, c in found.items()}, index=data.values.index)


def fitted(workspace: Workspace, model: Model, progress: Progress) -> AnyPredictor:
    with workspace.reading() as db:
        rows = training_rows.load(db, model)
    key, recipe = (workspace.path, model.key, model.trained_at, len(rows)), model.recipe
    predictor = _latest.get(key) or (
        uplift_prediction.fit(recipe, rows, progress)
        if isinstance(recipe, UpliftRecipe)
        else (text_prediction.fit if recipe.text else response_prediction.fit)(
            recipe, rows, progress
        )
    )
    _latest.clear()
    _latest[key] = predictor
    return predictor
