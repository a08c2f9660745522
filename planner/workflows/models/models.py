"""Listing, showing and deleting trained models."""

from planner.learning.uplift.results import UpliftCard
from planner.reports.exhibits import Exhibit
from planner.reports.models import response
from planner.reports.models import uplift as uplift_wording
from planner.store.db import named
from planner.store.db.workspace import Workspace
from planner.store.models import models
from planner.store.models.models import Model
from planner.store.tables.learning import TrainedModel

__all__ = ["COLUMNS", "Model", "delete_model", "exhibits", "get_model", "list_models", "model_row"]

COLUMNS = ("Model", "Learns", "From", "Result")


def list_models(workspace: Workspace) -> list[Model]:
    with workspace.reading() as db:
        return models.every(db)


def get_model(workspace: Workspace, name: str) -> Model:
    with workspace.reading() as db:
        return models.model_of(named.get(db, TrainedModel, name))


def delete_model(workspace: Workspace, name: str) -> None:
    with workspace.writing() as db:
        models.delete(db, named.get(db, TrainedModel, name))


def exhibits(model: Model) -> tuple[Exhibit, ...]:
    card = model.card
    return (
        uplift_wording.exhibits(card) if isinstance(card, UpliftCard) else response.exhibits(card)
    )


def model_row(model: Model) -> tuple[str, ...]:
    card, outcome = model.card, model.recipe.outcome
    if isinstance(card, UpliftCard):
        return model.name, f"effect on {outcome}", model.file, uplift_wording.headline(card)
    return model.name, outcome, model.file, response.headline(card)
