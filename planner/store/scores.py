"""The cache of scores."""

from datetime import date

import pandas as pd
from sqlmodel import Session, select

from planner.common.errors import ChangedMeanwhileError
from planner.common.units import day_number
from planner.scoring.results import OrderForecast, Outlook
from planner.store import frames, shop
from planner.store.records import from_json, to_json
from planner.store.sql import run
from planner.store.tables.learning import ScoreRun

_KEPT_RUNS = 6
_COLUMNS = ["p_buy", "order_value", "expected_sales", "orders", "days_since", "usual_gap", "rfm"]


def find(db: Session, as_of: date, days: int, model: str) -> ScoreRun | None:
    return db.exec(
        select(ScoreRun).filter_by(
            revision=shop.profile(db).revision, as_of=day_number(as_of), days=days, model=model
        )
    ).first()


def outlook(score_run: ScoreRun) -> Outlook:
    return from_json(Outlook, score_run.outlook)


def load(db: Session, score_run: int) -> pd.DataFrame:
    """As `OrderForecast.customers`."""
    _require_cached(db, score_run)
    customers = frames.read(
        db,
        f"SELECT customer_id, {', '.join(_COLUMNS)} FROM score WHERE run_id = :run",
        run=score_run,
    )
    types = {"customer_id": "int64", "orders": "int64", "days_since": "int64"}
    customers = customers.astype(dict.fromkeys(_COLUMNS, "float64") | types)
    return customers.set_index("customer_id")


def save(db: Session, forecast: OrderForecast, model: str) -> ScoreRun:
    score_run = ScoreRun(
        revision=shop.profile(db).revision,
        as_of=day_number(forecast.outlook.as_of),
        days=forecast.outlook.days,
        model=model,
        outlook=to_json(forecast.outlook),
    )
    db.add(score_run)
    db.flush()
    run(db, "DELETE FROM score_run WHERE id <= :oldest", oldest=score_run.id - _KEPT_RUNS)
    rows = forecast.customers[_COLUMNS].rename_axis("customer_id").reset_index()
    frames.insert(db, "score", rows.assign(run_id=score_run.id))
    return score_run


def ranked(db: Session, score_run: int) -> pd.DataFrame:
    """Best first, with the shop's own ids."""
    _require_cached(db, score_run)
    return frames.read(
        db,
        f"""SELECT c.label AS customer_id, {", ".join(f"s.{column}" for column in _COLUMNS)}
            FROM score s JOIN customer c ON c.id = s.customer_id WHERE s.run_id = :run
            ORDER BY s.p_buy DESC, s.expected_sales DESC, c.label""",
        run=score_run,
    )


def _require_cached(db: Session, score_run: int) -> None:
    if db.get(ScoreRun, score_run) is None:
        raise ChangedMeanwhileError
