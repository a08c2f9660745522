"""Which rows are held out: later ones, whole groups, or a random share."""

from dataclasses import dataclass
from itertools import pairwise, starmap

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.model_selection import GroupKFold, PredefinedSplit

from planner.common.arrays import Floats, Rows
from planner.common.errors import InputError
from planner.domain.categories import BLANK, keys_of
from planner.domain.dataset import ColumnType, Dataset, name_words
from planner.domain.roles import Role
from planner.learning.fitting import stratified_folds
from planner.learning.request import Request, Task
from planner.learning.results import Split, Validation

_LARGE = 8000
_FEWEST_GROUPS = 5


@dataclass(frozen=True)
class Fold:
    train: Rows
    test: Rows


@dataclass(frozen=True)
class Scheme:
    split: Split
    column: str
    folds: tuple[Fold, ...]
    units: Rows
    """Rows with the same number are not independent evidence."""
    notices: tuple[str, ...] = ()

    @property
    def tested(self) -> Rows:
        """The test rows of all the folds, end to end."""
        return np.concatenate([fold.test for fold in self.folds])

    @property
    def fold_numbers(self) -> Rows:
        """Of each of `tested`."""
        return np.repeat(np.arange(len(self.folds)), [len(fold.test) for fold in self.folds])

    def summary(self) -> Validation:
        tested = len(self.tested)
        return Validation(self.split, self.column, len(self.folds), len(self.units), tested)


def choose_scheme(
    data: Dataset, request: Request, rows: Rows, task: Task, outcome: Floats, leaks: set[str]
) -> Scheme:
    """The folds hold positions in `rows`."""
    if request.by_time and request.by_group:
        raise InputError("Validate by time or by group, not by both.")
    frame = data.values.iloc[rows]
    count = 3 if len(rows) > (_LARGE / 4 if task is Task.CLASS else _LARGE) else 5
    open_columns = [c for c in data.types if c != request.outcome and c not in leaks]
    group = request.by_group
    if group is None:
        group = _group_column(data, frame, open_columns)
    units = _units(frame, group) if group else np.arange(len(rows))
    time = request.by_time
    if time is None and not request.by_group:
        time = _time_column(data, frame, [c for c in open_columns if c not in request.ignore])
    notices: tuple[str, ...] = ()
    if time:
        if data.types[time] is ColumnType.TEXT:
            raise InputError(f"“{time}” holds neither dates nor numbers, so it gives no order.")
        folds = _forward(np.asarray(frame[time].rank(method="min", na_option="top"), np.float64))
        if _sound(folds, task, outcome):
            return Scheme(Split.TIME, time, folds, units)
        notices += (_unfit(time, "time", asked=bool(request.by_time)),)
    if group:
        folds = _grouped(units, count)
        if _sound(folds, task, outcome):
            return Scheme(Split.GROUP, group, folds, units, notices)
        notices += (_unfit(group, "group", asked=bool(request.by_group)),)
    return Scheme(Split.RANDOM, "", _stratified(task, outcome, count), units, notices)


def _unfit(column: str, way: str, asked: bool) -> str:
    problem = f"“{column}” leaves too little on one side to validate by {way}"
    if asked:
        raise InputError(f"{problem}. Choose another column, or none.")
    return f"{problem}, so the figures may be too hopeful."


def _time_column(data: Dataset, frame: pd.DataFrame, names: list[str]) -> str:
    dates = [
        name
        for name in names
        if data.types[name] is ColumnType.DATE
        and frame[name].notna().mean() > 0.95
        and frame[name].nunique() > 1
    ]
    named = [name for name in dates if Role.DAY_OF_CONTACT.fits(name)]
    plain = [name for name in named + dates if not Role.DAY_OF_PERSON.fits(name)]
    return next(iter(plain), "")


def _group_column(data: Dataset, frame: pd.DataFrame, names: list[str]) -> str:
    people, offers = [], []
    for name in names:
        if data.personal.get(name) in ("customer_id", "email") or (
            Role.ID.fits(name) and Role.PERSON.fits(name)
        ):
            if _FEWEST_GROUPS <= _units(frame, name).max() + 1 <= 0.95 * len(frame):
                people.append(name)
        elif Role.OFFER.fits(name):
            # A few named offers are the shop's standing choices; a bare number may be a count.
            named = data.types[name] is ColumnType.TEXT or len(name_words(name)) > 1
            if named and 2 * _FEWEST_GROUPS <= _units(frame, name).max() + 1 <= len(frame) / 2:
                offers.append(name)
    return next(iter(people + offers), "")


def _units(frame: pd.DataFrame, column: str) -> Rows:
    """A row with a blank is a group of its own."""
    keys = keys_of(frame[column])
    codes = np.where(keys == BLANK, -1 - np.arange(len(keys)), pd.factorize(keys)[0])
    return pd.factorize(codes)[0]


def _grouped(units: Rows, count: int) -> tuple[Fold, ...]:
    count = min(count, units.max() + 1)
    return tuple(starmap(Fold, GroupKFold(count).split(units, groups=units))) if count > 1 else ()


def _stratified(task: Task, outcome: Floats, count: int) -> tuple[Fold, ...]:
    """Amounts go by their tenths."""
    strata = 10 * rankdata(outcome, "min") // len(outcome) if task is Task.AMOUNT else outcome
    parts = stratified_folds(strata.astype(np.intp), count)
    return tuple(starmap(Fold, PredefinedSplit(parts).split()))


def _forward(ranks: Floats) -> tuple[Fold, ...]:
    """The latest first, as it has the most to learn from. One day is never split."""
    starts = np.quantile(ranks, [0.4, 0.6, 0.8], method="higher")
    edges = [*np.unique(starts[starts > ranks.min()]), np.inf]
    return tuple(
        Fold(np.flatnonzero(ranks < start), np.flatnonzero((ranks >= start) & (ranks < end)))
        for start, end in reversed(list(pairwise(edges)))
    )


def _sound(folds: tuple[Fold, ...], task: Task, outcome: Floats) -> bool:
    if not folds:
        return False
    tested = outcome[np.concatenate([fold.test for fold in folds])]
    if task is Task.YES_NO and min(tested.sum(), (1 - tested).sum()) < 3:
        return False
    return all(len(y) >= 10 and np.ptp(y) for y in [tested, *(outcome[f.train] for f in folds)])
