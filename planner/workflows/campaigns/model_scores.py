"""A trained model's view of the workspace's customers, through their attributes."""

import json

import numpy as np
import pandas as pd

from planner.common.entry import require
from planner.common.progress import Progress, part
from planner.domain.dataset import column_key
from planner.domain.terms import ORDER_VALUE, PROSPECTS, Terms
from planner.importing.dataset import customer_field, dataset_of
from planner.learning.request import Task
from planner.learning.results import Card
from planner.learning.uplift.prediction import UpliftPredictor
from planner.learning.uplift.results import UpliftCard
from planner.planning.effect.basis import Basis, PastResponse, PastTest
from planner.reports.models.uplift import no_effect_known
from planner.store.customers import book
from planner.store.db.workspace import Workspace
from planner.store.models.models import Model
from planner.workflows.models.models import get_model
from planner.workflows.models.predictors import fitted, inputs, model_inputs


def model_scores(
    workspace: Workspace, terms: Terms, progress: Progress
) -> tuple[pd.DataFrame, Basis]:
    """The columns that the basis needs, for those of whom the model's columns say anything."""
    model = get_model(workspace, terms.model)
    _require_plannable(model, terms)
    with workspace.reading() as db:
        cells = _cells(book.everyone(db), model)
    values = model_inputs(model, dataset_of("the customer book", cells, inputs(model)))
    values = values.reindex(range(len(cells)))  # A table with no columns loses its rows.
    predictor = fitted(workspace, model, part(progress, 0.1, 0.9))
    if not (isinstance(predictor, UpliftPredictor) and isinstance(model.card, UpliftCard)):
        chances = predictor.predict(values)["score"].to_numpy()
        if isinstance(model.card, Card) and not model.card.useful and len(chances):
            chances = np.full_like(chances, chances.mean())  # Its differences are noise.
        scores = {"p_model": chances}
        return pd.DataFrame(scores, cells.index), PastResponse(prospects=terms.prospects)

    # An effect on spend is as many orders' worth of an effect on the chance.
    unit = (terms.order_value or 1) if model.recipe.task is Task.AMOUNT else 1
    baseline, effects = predictor.effects(values)
    scores = {"p_model": np.clip(baseline / unit, 0, 1)}
    scores |= {f"uplift:{arm}": effect / unit for arm, effect in effects.items()}
    errors = {arm.name: arm.standard_error / unit for arm in model.card.arms}
    return pd.DataFrame(scores, cells.index), PastTest(errors=errors)


def _require_plannable(model: Model, terms: Terms) -> None:
    card, learns = model.card, f"“{model.name}” learns {model.recipe.outcome}"
    require(not model.text, f"“{model.name}” reads texts. A plan needs a model of past contacts.")
    if not isinstance(card, UpliftCard):
        require(model.recipe.task is Task.YES_NO, f"A plan needs a yes or no, but {learns}.")
        return
    require(card.randomised, no_effect_known(model.name, card))
    PROSPECTS.require(
        not terms.prospects,
        f"“{model.name}” has a control group, which shows who buys anyway. Leave out {PROSPECTS}.",
    )
    ORDER_VALUE.require(
        model.recipe.task is Task.YES_NO or bool(terms.order_value),
        f"{learns}, an amount. Give the value of one order with {ORDER_VALUE}.",
    )


def _cells(people: pd.DataFrame, model: Model) -> pd.DataFrame:
    """A column that an import took for a detail, such as the town, is found there."""
    attributes = [
        {column_key(name): text for name, text in json.loads(stored or "{}").items()}
        for stored in people["attributes"].tolist()
    ]
    held = set().union(*attributes)
    cells = pd.DataFrame(
        {
            name: [person.get(key, "") for person in attributes]
            for name in inputs(model)
            if (key := column_key(name)) in held
        },
        people.index,
        dtype=str,
    )
    described = (cells != "").any(axis=1) | cells.columns.empty
    for name in inputs(model):
        if name not in cells and (field := customer_field(name)) in people:
            cells[name] = people[field]
    return cells[described]
