"""Learning a model from a table of past contacts."""

from pathlib import Path

import numpy as np
import pandas as pd

from planner.common import entry, shop_style
from planner.common.progress import Progress, part, silent
from planner.domain.dataset import Dataset
from planner.importing.dataset import read_dataset
from planner.importing.parsed import AS_RECOGNISED, ReadOptions
from planner.learning.evaluation import Trained
from planner.learning.request import SENTIMENT, Request
from planner.learning.response import training as response_training
from planner.learning.text import training as text_training
from planner.learning.uplift import training as uplift_training
from planner.measuring.compare.request import ARM, CONTROL, RANDOM
from planner.store.customers.erased import MARKED_BY, ErasedPeople
from planner.store.db.workspace import Workspace
from planner.store.models import models, training_rows
from planner.store.models.models import Model


def read_table(
    path: Path, options: ReadOptions = AS_RECOGNISED, progress: Progress = silent, outcome: str = ""
) -> Dataset:
    with shop_style.plain_figures():
        return read_dataset(path, options, {outcome: None} if outcome else {}, progress)


def train(
    workspace: Workspace, name: str, data: Dataset, request: Request, progress: Progress = silent
) -> Model:
    """In place of any model of that name."""
    name, request = entry.name(name), data.as_spelled(request)
    entry.require(
        name.casefold() != SENTIMENT,
        f"“{SENTIMENT}” is the name of the bundled model. Choose another name.",
    )
    entry.require(
        (request.arm is None) == (request.control is None),
        f"Give both {ARM} and {CONTROL}, or neither.",
    )
    RANDOM.require(
        bool(request.arm) or not request.random, f"{RANDOM} is said of arms. Give {ARM} too."
    )
    with workspace.reading() as db:
        data = _without_erased(data, ErasedPeople.of(db))
    with shop_style.plain_figures():
        trained = _learnt(data, request, part(progress, 0, 0.95))
    progress("Saving the model", 0.95)
    used = [*(feature.name for feature in trained.recipe.features), request.outcome, request.arm]
    columns = {column: data.types[column] for column in used if column}
    with workspace.writing() as db:
        model = models.save(db, name, data.name, columns, trained.recipe, trained.card)
        ids, emails = (_field(data, field).iloc[trained.rows] for field in ("customer_id", "email"))
        training_rows.save(db, model, data.values.iloc[trained.rows], ids, emails)
        return model


def _learnt(
    data: Dataset, request: Request, progress: Progress
) -> Trained | uplift_training.TrainedUplift:
    if request.text:
        return text_training.train(data, request, progress)
    if request.arm:
        return uplift_training.train(data, request, progress)
    return response_training.train(data, request, progress)


def _field(data: Dataset, field: str) -> "pd.Series[str]":
    column = next((name for name, holds in data.personal.items() if holds == field), None)
    return data.written[column] if column else pd.Series("", data.written.index)


def _without_erased(data: Dataset, erased: ErasedPeople) -> Dataset:
    if not erased.salts:
        return data
    people = pd.DataFrame("", data.written.index, list(MARKED_BY)).assign(
        source="plain", ref=_field(data, "customer_id"), email=_field(data, "email").str.lower()
    )
    return data.take(~np.array(erased.include(people), bool))
