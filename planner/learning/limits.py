"""How much of a table is learnt from, so that time and memory stay bounded."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from planner.common.arrays import Floats, Rows
from planner.common.errors import InputError
from planner.common.figures import count
from planner.domain.dataset import Dataset
from planner.learning.encoding import Encoder
from planner.learning.outcome import Outcome
from planner.learning.request import IGNORE, Request, Task
from planner.learning.results import Feature

MOST_CELLS = 50_000_000
MOST_COLUMNS = 1000
_MOST_INPUTS = 3000
_LEARNT_ROWS, _LEARNT_CELLS = 200_000, 20_000_000
_SELECTION_ROWS, _SELECTION_CELLS = 50_000, 4_500_000
_FEWEST_OF_A_CLASS = 20


def check_size(data: Dataset, request: Request) -> None:
    rows, columns = len(data.values), len(data.types.keys() - set(request.ignore))
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise InputError(
            f"{data.name} has {count(rows)} rows of {count(columns)} columns. Training takes at "
            f"most {count(MOST_COLUMNS)} columns and {count(MOST_CELLS)} cells. "
            "Use fewer rows or columns."
        )


def row_limits(features: Sequence[Feature], frame: pd.DataFrame, classes: int) -> tuple[int, int]:
    """The most rows for the model, and for its selection."""
    width = len(Encoder(features, frame.iloc[:: len(frame) // 5000 + 1]).linear_sources)
    if width > _MOST_INPUTS:
        raise InputError(
            f"With a column for each category, the table is {count(width)} columns wide. "
            f"Training takes at most {count(_MOST_INPUTS)}. Leave some out with {IGNORE}."
        )
    width += 2 * classes
    return min(_LEARNT_ROWS, _LEARNT_CELLS // width), min(
        _SELECTION_ROWS, _SELECTION_CELLS // width
    )


def within(outcome: Outcome, most: int) -> Outcome:
    chosen = sampled(outcome.task, outcome.values, most)
    if len(chosen) == len(outcome.rows):
        return outcome
    notice = f"Learnt from a random {count(len(chosen))} of the {count(len(outcome.rows))} rows."
    return replace(
        outcome,
        rows=outcome.rows[chosen],
        values=outcome.values[chosen],
        notices=(*outcome.notices, notice),
    )


def sampled(task: Task, outcome: Floats, most: int) -> Rows:
    """About `most` positions, in order, with each class in proportion but never lost."""
    if len(outcome) <= most:
        return np.arange(len(outcome))
    rng = np.random.default_rng(0)
    strata = outcome != 0 if task is Task.AMOUNT else outcome
    chosen = []
    for stratum in np.unique(strata):
        rows = rng.permutation(np.flatnonzero(strata == stratum))
        chosen.append(rows[: max(_FEWEST_OF_A_CLASS, len(rows) * most // len(outcome))])
    return np.sort(np.concatenate(chosen))
