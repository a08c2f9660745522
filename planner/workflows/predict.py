"""Scoring a table with a trained model."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from planner.common.dataset import ColumnType, Dataset, column_key
from planner.common.errors import InputError
from planner.common.progress import Progress, part, silent
from planner.exporting.files import TABLES, Target
from planner.exporting.tables import write_table
from planner.importing.dataset import read_dataset
from planner.importing.parsed import ReadOptions
from planner.learning import fitting
from planner.learning.fitting import Predictor
from planner.learning.uplift import fitting as uplift_fitting
from planner.learning.uplift.fitting import UpliftPredictor
from planner.learning.uplift.results import UpliftRecipe
from planner.store import training_rows
from planner.store.models import Model
from planner.store.workspace import Workspace
from planner.workflows.export import Exported
from planner.workflows.models import get_model

_AS_FOUND = ReadOptions()

# Fitting takes seconds, and a plan is worked out, then saved, with the same model.
_latest: dict[object, Predictor | UpliftPredictor] = {}


def predict_file(
    workspace: Workspace,
    name: str,
    path: Path,
    target: Target,
    options: ReadOptions = _AS_FOUND,
    progress: Progress = silent,
) -> Exported:
    """The file's rows in order, with the model's columns after their own."""
    target.check(TABLES)
    model = get_model(workspace, name)
    data = read_dataset(path, options, inputs(model), part(progress, 0, 0.1))
    values = model_inputs(model, data)
    predicted = fitted(workspace, model, part(progress, 0.1, 0.9)).predict(values)
    progress("Writing the scores", 0.9)
    earlier = {column: f"{column}_before" for column in predicted}
    table = data.written.rename(columns=earlier).join(predicted.reset_index(drop=True).round(8))
    write_table(table, target)
    return Exported(target.path, len(table), data.notices)


def inputs(model: Model) -> Mapping[str, ColumnType]:
    return {feature.name: feature.read_as for feature in model.recipe.features}


def model_inputs(model: Model, data: Dataset) -> pd.DataFrame:
    """The model's columns, under the names that it knows."""
    spelled = {column_key(name): name for name in data.types}
    found = {n: n if n in data.types else spelled.get(column_key(n)) for n in inputs(model)}
    if missing := [f"“{name}”" for name, column in found.items() if column is None]:
        raise InputError(
            f"The model “{model.name}” needs {', '.join(missing)}, which {data.name} lacks. Add "
            f"{'them' if missing[1:] else 'it'}, or train the model again with --ignore."
        )
    return pd.DataFrame({n: data.values[c] for n, c in found.items()}, index=data.values.index)


def fitted(workspace: Workspace, model: Model, progress: Progress) -> Predictor | UpliftPredictor:
    with workspace.reading() as db:
        rows = training_rows.load(db, model)
    key, recipe = (workspace.path, model.key, model.trained_at, len(rows)), model.recipe
    predictor = _latest.get(key) or (
        uplift_fitting.fit(recipe, rows, progress)
        if isinstance(recipe, UpliftRecipe)
        else fitting.fit(recipe, rows, progress)
    )
    _latest.clear()
    _latest[key] = predictor
    return predictor
