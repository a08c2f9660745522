"""Trained models: their recipes, cards and the rows that they learnt from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from planner.domain.dataset import ColumnType
from planner.learning.results import Card, Recipe
from planner.learning.uplift.results import UpliftCard, UpliftRecipe
from planner.store.db import named
from planner.store.db.records import from_json, to_json
from planner.store.insights import traits
from planner.store.tables.learning import TrainedModel
from planner.store.workspace import shop


@dataclass(frozen=True)
class Model:
    key: int
    name: str
    file: str
    trained_at: datetime
    columns: Mapping[str, ColumnType]
    """Of its training rows, in order."""
    recipe: Recipe | UpliftRecipe
    card: Card | UpliftCard

    @property
    def text(self) -> str:
        """The column that a text model reads, or "" for any other model."""
        return self.recipe.text if isinstance(self.recipe, Recipe) else ""


def every(db: Session) -> list[Model]:
    """Newest first."""
    rows = db.exec(select(TrainedModel).order_by(col(TrainedModel.id).desc()))
    return [model_of(row) for row in rows]


def model_of(row: TrainedModel) -> Model:
    columns = {name: ColumnType(kind) for name, kind in json.loads(row.columns).items()}
    recipe = from_json(UpliftRecipe, row.recipe) if row.uplift else from_json(Recipe, row.recipe)
    card = from_json(UpliftCard, row.card) if row.uplift else from_json(Card, row.card)
    return Model(row.id, row.name, row.file_name, row.trained_at, columns, recipe, card)


def save(
    db: Session,
    name: str,
    file: str,
    columns: Mapping[str, ColumnType],
    recipe: Recipe | UpliftRecipe,
    card: Card | UpliftCard,
) -> Model:
    """In place of any model of that name."""
    if earlier := named.find(db, TrainedModel, name):
        delete(db, earlier)
    row = TrainedModel.model_validate(
        named.claim(db, TrainedModel, name)
        | {
            "file_name": file,
            "columns": json.dumps(columns),
            "uplift": isinstance(card, UpliftCard),
        }
        | {"recipe": to_json(recipe), "card": to_json(card)}
    )
    db.add(row)
    db.flush()
    return model_of(row)


def delete(db: Session, row: TrainedModel) -> None:
    db.delete(row)
    db.flush()
    traits.forget(db, "trips")
    shop.outdate_drafts(db)
