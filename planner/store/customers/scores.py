"""The cache of scores."""

from collections.abc import Iterable
from datetime import date

import numpy as np
import pandas as pd
from sqlmodel import Session, col, select

from planner.common.arrays import Ints
from planner.common.errors import ChangedMeanwhileError
from planner.common.units import day_date, day_number
from planner.scoring.results import OrderForecast, Outlook
from planner.store.customers import book
from planner.store.db import cache
from planner.store.db.records import from_json, to_json
from planner.store.db.sql import run
from planner.store.tables.learning import ScoreRun
from planner.store.workspace import shop

_KEPT_RUNS = 6
_COLUMNS = [
    "p_buy",
    "order_value",
    "expected_sales",
    "expected_orders",
    "orders",
    "days_since",
    "usual_gap",
    "rfm",
    "segment",
]
_SORTED_BY = ("p_buy", "expected_sales")


def find(db: Session, as_of: date, days: int, model: str) -> ScoreRun | None:
    found = _listed(db, as_of, days, model)
    names = ["customer_id", *_COLUMNS, *(f"by {name}" for name in _SORTED_BY)]
    return found if found and cache.holds(db, _cache(found.id), names) else None


def outlook(score_run: ScoreRun) -> Outlook:
    return from_json(Outlook, score_run.outlook)


def save(db: Session, forecast: OrderForecast, model: str) -> ScoreRun:
    if damaged := _listed(db, forecast.outlook.as_of, forecast.outlook.days, model):
        _forget(db, damaged)
    score_run = ScoreRun(
        revision=shop.profile(db).revision,
        as_of=day_number(forecast.outlook.as_of),
        days=forecast.outlook.days,
        model=model,
        outlook=to_json(forecast.outlook),
    )
    db.add(score_run)
    db.flush()
    outdated = select(ScoreRun).where(col(ScoreRun.id) <= score_run.id - _KEPT_RUNS)
    for old in db.exec(outdated).all():
        _forget(db, old)
    keys = forecast.customers.index.to_numpy(np.int32)
    arrays = {name: forecast.customers[name].to_numpy() for name in _COLUMNS}
    orders = {f"by {name}": keys[np.argsort(arrays[name], kind="stable")] for name in _SORTED_BY}
    cache.save(db, _cache(score_run.id), {"customer_id": keys, **arrays, **orders})
    return score_run


def load(db: Session, score_run: int) -> pd.DataFrame:
    """As `OrderForecast.customers`."""
    arrays = cache.load(db, _cache(score_run), ["customer_id", *_COLUMNS])
    if arrays is None:
        raise ChangedMeanwhileError
    keys = pd.Index(arrays.pop("customer_id").astype(np.int64), name="customer_id")
    return pd.DataFrame(arrays, keys, copy=False)


def ranked(db: Session, score_run: int) -> pd.DataFrame:
    """Best first, by customer key, with the shop's own ids."""
    scored = load(db, score_run)
    own = book.labels(db).loc[scored.index].to_numpy(object)
    rows = np.argsort(own, kind="stable")
    rows = rows[np.lexsort([-scored[name].to_numpy()[rows] for name in reversed(_SORTED_BY)])]
    return scored.iloc[rows].assign(customer_id=own[rows])


def keys_by(db: Session, score_run: int, column: str) -> Ints | None:
    """The customers from the lowest score to the highest; None once the scores are outdated."""
    found = cache.load(db, _cache(score_run), [f"by {column}"])
    return found[f"by {column}"] if found else None


def of_customers(db: Session, score_run: int, keys: Iterable[int]) -> dict[int, dict[str, float]]:
    """For those who have scores in that run, if it is not outdated."""
    name = _cache(score_run)
    arrays = cache.holds(db, name, ["customer_id", *_COLUMNS]) and cache.load(
        db, name, ["customer_id"]
    )
    if not arrays:
        return {}
    rows = np.flatnonzero(np.isin(arrays["customer_id"], list(keys)))
    picked = zip(*(cache.pick(db, name, column, rows.tolist()) for column in _COLUMNS), strict=True)
    return {
        key: dict(zip(_COLUMNS, values, strict=True))
        for key, values in zip(arrays["customer_id"][rows].tolist(), picked, strict=True)
    }


def on_record(db: Session, customer: int) -> list[dict[str, object]]:
    """Every score of theirs that is cached."""
    return [
        {"as_of": day_date(each.as_of).isoformat(), "days": each.days}
        | {name: scores[name] for name in _COLUMNS[:4]}
        for each in db.exec(select(ScoreRun))
        for scores in of_customers(db, each.id, [customer]).values()
    ]


def _listed(db: Session, as_of: date, days: int, model: str) -> ScoreRun | None:
    return db.exec(
        select(ScoreRun).filter_by(
            revision=shop.profile(db).revision, as_of=day_number(as_of), days=days, model=model
        )
    ).first()


def _forget(db: Session, score_run: ScoreRun) -> None:
    db.delete(score_run)
    run(db, "DELETE FROM cached_column WHERE cache = :cache", cache=_cache(score_run.id))


def _cache(score_run: int) -> str:
    return f"scores {score_run}"
