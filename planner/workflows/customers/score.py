"""Scoring the customers, or finding that it has been done."""

import hashlib
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib import import_module
from importlib.metadata import version
from threading import Lock

from planner.common import figures
from planner.common.bundled import bundled
from planner.common.entry import require
from planner.common.progress import Progress, part, silent
from planner.common.threads import alongside
from planner.domain.terms import DEFAULT_DAYS, MAX_DAYS, require_window
from planner.scoring.forecast import forecast_orders
from planner.scoring.network import FILE_NAME
from planner.scoring.results import Outlook
from planner.store.customers import scores
from planner.store.db.workspace import Workspace
from planner.store.sales import ledger
from planner.store.workspace import shop

_LONG_HISTORY = 100_000
# Two screens often want the same scores at once. The second waits, and finds them cached.
_scoring = Lock()


@dataclass(frozen=True)
class Scored:
    run: int
    """The key of the scores in the workspace's cache."""
    outlook: Outlook


def score(
    workspace: Workspace,
    days: int = DEFAULT_DAYS,
    as_of: date | None = None,
    *,
    adapt: bool = True,
    progress: Progress = silent,
) -> Scored:
    require_window(days)
    while not _scoring.acquire(timeout=0.1):
        progress("Waiting for the scores", 0)
    try:
        return _score(workspace, days, as_of, adapt, progress)
    finally:
        _scoring.release()


def _score(
    workspace: Workspace, days: int, as_of: date | None, adapt: bool, progress: Progress
) -> Scored:
    model = f"{_model_version()}:{'adapted' if adapt else 'bundled'}"
    with workspace.reading() as db:
        as_of = standing_on(as_of, shop.totals(db))
        revision = shop.profile(db).revision
        if cached := scores.find(db, as_of, days, model):
            return Scored(cached.id, scores.outlook(cached))
        progress("Reading your orders", 0)
        # SQLite reads a long history without Python's lock, so the trees' library loads meanwhile.
        long = shop.totals(db).orders > _LONG_HISTORY
        with alongside(lambda _: long and import_module("sklearn.ensemble")):
            history, customers = ledger.history(db, as_of)

    forecast = forecast_orders(
        history, customers, as_of, days, adapt=adapt, progress=part(progress, 0.1, 0.9)
    )
    progress("Saving the scores", 0.9)
    with workspace.caching() as db:
        shop.require_unchanged(db, revision)
        saved = scores.find(db, as_of, days, model) or scores.save(db, forecast, model)
        return Scored(saved.id, forecast.outlook)


def standing_on(as_of: date | None, totals: shop.Totals) -> date:
    if as_of:
        require(
            (as_of - max(date.today(), totals.last_order or date.min)).days <= MAX_DAYS,
            f"The as-of date, {figures.day(as_of)}, is over a year in the future. Check its year.",
        )
    if as_of and totals.first_order:
        require(
            as_of >= totals.first_order,
            f"The as-of date is before the first order, on {figures.day(totals.first_order)}.",
        )
    return as_of or totals.last_order or date.today()


@cache
def _model_version() -> str:
    weights = (bundled("models") / FILE_NAME).read_bytes()
    return f"{version('campaign-planner')}:{hashlib.sha256(weights).hexdigest()[:12]}"
