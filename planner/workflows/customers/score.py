"""Scoring the customers, or finding that it has been done."""

import hashlib
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from importlib.metadata import version
from threading import Lock

from planner.common import clock, figures
from planner.common.bundled import bundled
from planner.common.entry import require
from planner.common.errors import InputError
from planner.common.progress import Progress, part, silent
from planner.domain.terms import DEFAULT_DAYS, MAX_DAYS, require_window
from planner.scoring.forecast import forecast_orders
from planner.scoring.network import FILE_NAME
from planner.scoring.results import Outlook
from planner.store.customers import scores
from planner.store.db.workspace import Transaction, Workspace
from planner.store.sales import ledger
from planner.store.workspace import shop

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
    start: date | None = None,
    *,
    progress: Progress = silent,
) -> Scored:
    """The window begins at `start`, or the day after the as-of date."""
    require_window(days)
    while not _scoring.acquire(timeout=0.1):
        progress("Waiting for the scores", 0)
    try:
        return _score(workspace, days, as_of, start, progress)
    finally:
        _scoring.release()


def _score(
    workspace: Workspace,
    days: int,
    as_of: date | None,
    start: date | None,
    progress: Progress,
) -> Scored:
    with workspace.reading() as db:
        as_of, busy = standing_on(db, as_of), shop.busy_months(db)
        start = start or as_of + timedelta(1)
        model = f"{_model_version()}:{start}:{sorted(busy)}"
        revision = shop.profile(db).revision
        if cached := scores.find(db, as_of, days, model):
            return Scored(cached.id, scores.outlook(cached))
        progress("Reading your orders", 0)
        history, customers = ledger.history(db, as_of)

    forecast = forecast_orders(
        history,
        customers,
        as_of,
        days,
        start=start,
        busy_months=busy,
        progress=part(progress, 0.1, 0.9),
    )
    progress("Saving the scores", 0.9)
    with workspace.caching() as db:
        shop.require_unchanged(db, revision)
        saved = scores.find(db, as_of, days, model) or scores.save(db, forecast, model)
        return Scored(saved.id, forecast.outlook)


def standing_on(db: Transaction, named: date | None) -> date:
    if named and (named - clock.latest()).days > MAX_DAYS:
        raise InputError(
            f"The as-of date, {figures.day(named)}, is over a year in the future. Check its year."
        )
    as_of, first = shop.as_of(db, named), shop.totals(db).first_order
    if first:
        require(
            as_of >= first, f"The as-of date is before the first order, on {figures.day(first)}."
        )
    return as_of


@cache
def _model_version() -> str:
    weights = (bundled("models") / FILE_NAME).read_bytes()
    return f"{version('campaign-planner')}:{hashlib.sha256(weights).hexdigest()[:12]}"
