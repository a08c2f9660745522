"""Sorting the shop's baskets into kinds of trip, by a trained model or by discovery."""

from datetime import date
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.common.entry import require
from planner.common.figures import counted
from planner.common.progress import Progress, part, silent
from planner.domain.dataset import ColumnType, column_key
from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.insights.trips.baskets import TOTALS, Baskets, department_places, gather, model_columns
from planner.insights.trips.discovery import discover
from planner.insights.trips.results import Trips
from planner.insights.trips.summary import summarise
from planner.learning.request import Task
from planner.learning.results import Card, FeatureKind
from planner.reports.exhibits import Exhibit
from planner.reports.insights import trips
from planner.store.db import named
from planner.store.db.workspace import Workspace
from planner.store.insights import traits as stored_traits
from planner.store.models import models
from planner.store.models.models import Model
from planner.store.sales import baskets as stored
from planner.store.tables.learning import TrainedModel
from planner.store.workspace import shop
from planner.workflows.insights import findings
from planner.workflows.models.models import get_model
from planner.workflows.models.predictors import fitted, inputs
from planner.workflows.workspace.overview import Overview


def find_trips(
    workspace: Workspace, as_of: date | None = None, progress: Progress = silent
) -> Trips:
    """By the chosen model, if there is one that can be used."""
    progress("Reading your orders", 0)
    with workspace.reading() as db:
        as_of = shop.as_of(db, as_of)
        lines, orders = stored.lines(db, as_of), stored.orders(db, as_of)
        chosen = stored.chosen_model(db)
        row = named.find(db, TrainedModel, chosen) if chosen else None
        model = models.model_of(row) if row else None
    progress("Gathering the baskets", 0.3)
    baskets = gather(lines)
    objection = _objection(model, baskets) if model else f"The model “{chosen}” has been deleted."
    if model and not objection:
        kinds, distinct = _classify(workspace, model, baskets, part(progress, 0.4, 0.9)), True
        notices = _cautions(model, baskets)
    else:
        progress("Looking for kinds of trip", 0.5)
        kinds, distinct = discover(baskets)
        notices = (f"{objection} Kinds of trip are discovered instead.",) if chosen else ()
    progress("Finding each customer's usual trip", 0.9)
    types, customers = summarise(baskets, orders, kinds)
    used = "" if objection else chosen
    return Trips(
        as_of, len(baskets), len(baskets.departments), used, distinct, types, customers, notices
    )


def chosen_model(workspace: Workspace) -> str:
    with workspace.reading() as db:
        return stored.chosen_model(db)


def choose_model(workspace: Workspace, name: str | None, progress: Progress = silent) -> None:
    """Keep a model for sorting the baskets from now on. None goes back to discovering."""
    model = None if name is None else get_model(workspace, name)
    if model:
        progress("Reading your orders", 0)
        with workspace.reading() as db:
            objection = _objection(model, gather(stored.lines(db, date.max)))
        require(not objection, f"{objection} Train one on labelled rows from `planner baskets`.")
    with workspace.writing() as db:
        if stored.chosen_model(db) != (model.name if model else ""):
            stored.choose_model(db, model.name if model else "")
            stored_traits.forget(db, "trips")
            shop.outdate_drafts(db)


def traits(workspace: Workspace, as_of: date, progress: Progress = silent) -> pd.DataFrame:
    return find_trips(workspace, as_of, progress).customers["usual_trip"].to_frame("usual trip")


def exhibits(found: Trips, shop: Overview) -> list[Exhibit]:
    return trips.exhibits(found, shop.money, shop.notices(found.as_of))


def export(workspace: Workspace, found: Trips, target: Target) -> Exported:
    return findings.write_customers(workspace, found.customers.round({"share": 4}), target)


def write_report(
    workspace: Workspace, found: Trips, target: Target, paper: Paper | None = None
) -> tuple[str, ...]:
    """Returns notices for the user."""
    word = partial(exhibits, found)
    return findings.write_report(workspace, "Trip types", found.as_of, word, target, paper)


def _objection(model: Model, baskets: Baskets) -> str:
    name = f"The model “{model.name}”"
    if not isinstance(model.card, Card) or model.recipe.task is Task.AMOUNT:
        return f"{name} does not learn classes."
    for feature in model.recipe.features:
        if feature.type is not ColumnType.NUMBER:
            return f"{name} needs “{feature.name}”, which baskets lack."
    if not department_places(baskets, list(inputs(model))):
        return f"{name} knows none of the departments in your orders."
    return ""


def _classify(
    workspace: Workspace, model: Model, baskets: Baskets, progress: Progress
) -> NDArray[np.object_]:
    predictor = fitted(workspace, model, part(progress, 0, 0.5))
    # A department that never held two items in training was learnt as a yes or no.
    flags = [feature.name for feature in model.recipe.features if feature.kind is FeatureKind.FLAG]
    kinds = np.full(len(baskets), "", dtype=object)
    for rows in baskets.batches():
        progress("Sorting the baskets", 0.5 + rows[0] / len(baskets) / 2)
        values = model_columns(baskets, rows, list(inputs(model)))
        values[flags] = (values[flags] > 0).astype(float)
        kinds[rows] = predictor.predict(values)["prediction"].to_numpy()
    return kinds


def _cautions(model: Model, baskets: Baskets) -> tuple[str, ...]:
    columns = [name for name in inputs(model) if column_key(name) not in TOTALS]
    places = department_places(baskets, columns)
    cautions = []
    if isinstance(model.card, Card) and not model.card.useful:
        cautions.append(f"“{model.name}” did no better than chance, so do not rely on its labels.")
    if lacking := [name for name in columns if name not in places]:
        cautions.append(
            f"Your orders lack {counted(len(lacking), 'column')} of the model's, such as "
            f"“{lacking[0]}”, counted as 0."
        )
    known = set(places.values())
    if unknown := [name for place, name in enumerate(baskets.departments) if place not in known]:
        cautions.append(
            f"The model does not know {counted(len(unknown), 'department')} of yours, such as "
            f"“{unknown[0]}”."
        )
    return tuple(cautions)
