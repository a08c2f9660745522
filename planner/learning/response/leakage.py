"""Columns that look known only after the outcome, judged by their names and their strength."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from planner.common.arrays import Codes, Floats
from planner.domain.categories import keys_of
from planner.domain.dataset import Dataset, name_words
from planner.domain.roles import Timing, timing
from planner.learning.encoding import numbers_of
from planner.learning.fitting import target_encoder
from planner.learning.outcome import Outcome
from planner.learning.request import Request, Task
from planner.learning.results import Feature, FeatureKind, Suspect

_MOST_ROWS = 50_000
_PARTS = 5
# Strength runs from 0 to 1: 2 × AUC − 1, or the share of the errors of guessing that is removed.
_GIVES_AWAY, _VERY_STRONG, _STRONG = 0.97, 0.88, 0.5
_SURPRISE = 15


@dataclass(frozen=True)
class Screening:
    features: tuple[Feature, ...]
    """Those that stay."""
    suspects: tuple[Suspect, ...]
    strengths: tuple[float, ...]
    """Of each of `features` alone."""


def screen(
    data: Dataset, request: Request, features: Sequence[Feature], outcome: Outcome
) -> Screening:
    chosen = np.random.default_rng(0).permutation(len(outcome.rows))[:_MOST_ROWS]
    frame, values = data.values.iloc[outcome.rows[chosen]], outcome.values[chosen]
    event = _event(outcome.task, values)
    kept, suspects, strengths = [], [], []
    for feature in features:
        codes = _codes(feature, frame)
        strength = _strength(codes, outcome.task, values, event)
        decisive = event is not None and _decisive(codes, event)
        reason, convicted = _judgement(feature.name, request.outcome, strength, decisive)
        used = not convicted or feature.name in request.keep
        if reason:
            suspects.append(Suspect(feature.name, reason, used))
        if used:
            kept.append(feature)
            strengths.append(strength)
    return Screening(tuple(kept), tuple(suspects), tuple(strengths))


def _judgement(name: str, outcome: str, strength: float, decisive: bool) -> tuple[str, bool]:
    if strength >= _GIVES_AWAY:
        return "alone it all but gives the outcome away", True
    when = timing(name)
    if when is Timing.AFTER and (strength >= _STRONG or decisive):
        return "its name says so, and alone it predicts strongly", True
    echoes = any(len(word) > 3 and word in name_words(name) for word in name_words(outcome))
    if decisive and (when is Timing.EITHER or (echoes and when is Timing.UNKNOWN)):
        return "its name suggests a result, and some of its values settle the outcome", True
    if strength >= _VERY_STRONG:
        return "alone it predicts unusually well", False
    return ("some of its values settle the outcome", False) if decisive else ("", False)


def _event(task: Task, values: Floats) -> Floats | None:
    """The yes or no in the outcome: for an amount that is often 0, whether there was any."""
    if task is Task.YES_NO:
        return values
    if task is Task.AMOUNT and (values == 0).mean() > 0.2 and (values != 0).sum() >= _PARTS:
        return np.where(values != 0, 1.0, 0.0)
    return None


def _codes(feature: Feature, frame: pd.DataFrame) -> Codes:
    """Numbers fall into bands; blanks, zeros and the commonest value have their own."""
    if feature.kind is FeatureKind.CATEGORY:
        return pd.factorize(keys_of(frame[feature.name]))[0]
    numbers = numbers_of(feature, frame)
    codes, distinct = pd.factorize(numbers, use_na_sentinel=False)
    bands = int(np.clip(len(numbers) // 12, 4, 100))
    if len(distinct) <= bands:
        return codes
    edges = np.nanquantile(numbers, np.linspace(0, 1, bands + 1)[1:-1])
    special = [np.isnan(numbers), numbers == 0, codes == np.bincount(codes).argmax()]
    return np.select(special, [0, 1, 2], np.searchsorted(edges, numbers) + 3)


def _strength(codes: Codes, task: Task, values: Floats, event: Floats | None) -> float:
    found = [0.0]
    if event is not None and np.ptp(event):
        found.append(2 * roc_auc_score(event, _held_out_means(codes, event)) - 1)
    if task is Task.AMOUNT and np.ptp(values):
        ranks = rankdata(values).astype(float)
        found.append(1 - np.std(ranks - _held_out_means(codes, ranks)) / ranks.std())
    if task is Task.CLASS:
        classes, wrong = values.astype(int), 0
        for held in (np.arange(len(codes)) % _PARTS == part for part in range(_PARTS)):
            counts = np.zeros((codes.max() + 1, classes.max() + 1), dtype=np.int32)
            np.add.at(counts, (codes[~held], classes[~held]), 1)
            wrong += int((counts.argmax(axis=1)[codes[held]] != classes[held]).sum())
        found.append(1 - wrong / max(1, len(classes) - np.bincount(classes).max()))
    return float(max(found))


def _held_out_means(codes: Codes, values: Floats) -> Floats:
    return np.ravel(target_encoder(0.01).fit_transform(codes[:, None], values))


def _decisive(codes: Codes, event: Floats) -> bool:
    """Whether the commonest value, or all the others, go with one outcome far beyond chance."""
    usual = codes == np.bincount(codes).argmax()
    for happened in (event, 1 - event):
        for side in (usual, ~usual):
            expected = side.sum() * happened.mean()
            if expected >= _SURPRISE and happened[side].sum() <= 0.005 * expected:
                return True
    return False
