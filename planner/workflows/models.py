"""Listing, showing and deleting trained models."""

from planner.common.exhibits import Exhibit
from planner.learning import wording
from planner.learning.uplift import wording as uplift_wording
from planner.learning.uplift.results import UpliftCard
from planner.store import models, named
from planner.store.models import Model
from planner.store.tables.learning import TrainedModel
from planner.store.workspace import Workspace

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
    return uplift_wording.exhibits(card) if isinstance(card, UpliftCard) else wording.exhibits(card)


def model_row(model: Model) -> tuple[str, ...]:
    card, outcome = model.card, model.recipe.outcome
    if isinstance(card, UpliftCard):
        return model.name, f"effect on {outcome}", model.file, uplift_wording.headline(card)
    return model.name, outcome, model.file, wording.headline(card)
