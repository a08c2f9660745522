"""Was it a fair test? The one check of a table's arms, for comparing and for training.

A result of the campaign differs between the arms because the campaign worked. Only what was
there beforehand can confound, and a table does not say which columns those are.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.common.arrays import Flags, Floats, Rows
from planner.common.progress import Progress, silent
from planner.domain.categories import BLANK, keys_of, truth_of
from planner.domain.dataset import Dataset
from planner.domain.identifiers import identifier
from planner.domain.roles import Role, Timing, timing
from planner.measuring.compare import columns
from planner.measuring.compare.balance import Balance, Pair, balance, unlike
from planner.measuring.compare.columns import Levels
from planner.measuring.compare.randomness import DOUBT, tell_arms_apart, would_show_selection
from planner.measuring.compare.results import LEVEL, Imbalance, Randomisation

_RESTATES = "it only says what was sent"
_GUESSED = "it differs between the arms, and is named like a result"
_LEAST_EXCEPTIONS_MISSED = 15
_MOST_MOVED = 0.5


@dataclass(frozen=True)
class Fairness:
    checked: tuple[str, ...]
    """The columns in which the arms should be alike."""
    confounders: Mapping[Pair, tuple[Imbalance, ...]]
    """Those in which they are not, the worst first."""
    afterwards: Mapping[str, str]
    """The columns that look measured after the contact, each with the reason."""
    other_results: tuple[str, ...]
    """Those of them that the campaign seems to have moved."""
    randomisation: Randomisation

    @property
    def unlike(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(i.column for each in self.confounders.values() for i in each))


def check_arms(
    data: Dataset,
    names: Iterable[str],
    before: Container[str],
    outcome: Floats,
    pairs: Sequence[Pair],
    said_random: bool,
    progress: Progress = silent,
) -> Fairness:
    """In the columns `names`, of which the user vouches for `before`. `outcome` may be NaN."""
    names = [name for name in names if name in before or _describes(data, name)]
    rows = rows_of(pairs)
    rows = rows[~np.isnan(outcome[rows])]
    traits: dict[str, Levels] = {}
    afterwards, gaps, tests, doubted = {}, {}, len(names) * len(pairs), False
    for done, name in enumerate(names, 1):
        progress("Checking that the arms are alike", done / len(names))
        trait = columns.trait(data, name)
        balances = {
            pair: balance(trait, pair.treated, pair.control)
            for pair in pairs
            if len(pair.treated) and len(pair.control)
        }
        gaps[name] = unlike(balances, tests)
        if name in before:
            reason = ""
        elif _restates_arm(trait, pairs[0].control):
            reason = _RESTATES
        else:
            filled = _filled(data.values[name].iloc[rows])
            reason = _why_afterwards(name, filled, outcome[rows] != 0, balances, gaps[name])
        if reason:
            afterwards[name] = reason
        else:
            traits[name] = trait
            doubted |= any(found.p_value * tests <= DOUBT for found in balances.values())

    def severity(found: Imbalance) -> tuple[bool, bool, float]:
        return found.complete, found.complete and not traits[found.column].ordered, found.gap

    def confounders(pair: Pair) -> tuple[Imbalance, ...]:
        found = (gaps[name][pair] for name in traits if pair in gaps[name])
        return tuple(sorted(found, key=severity, reverse=True))

    moved = (name for name, why in afterwards.items() if gaps[name] and why != _RESTATES)
    overall = [pair for pair in pairs if pair.group is None]
    earlier = [
        t for name, t in traits.items() if name in before or timing(name) is not Timing.AFTER
    ]
    alike = not any(gaps[name] for name in traits)
    if alike and any(tell_arms_apart(earlier, pair) for pair in overall):
        randomisation = Randomisation.CONTRADICTED
    elif said_random:
        randomisation = Randomisation.STATED
    elif doubted or not alike or _GUESSED in afterwards.values():
        # What is only named like a result may be the very history that people were picked by.
        randomisation = Randomisation.UNKNOWN
    elif would_show_selection(earlier, outcome, rows, overall):
        randomisation = Randomisation.BORNE_OUT
    else:
        randomisation = Randomisation.UNKNOWN
    found = {pair: confounders(pair) for pair in pairs}
    return Fairness(tuple(traits), found, afterwards, tuple(moved), randomisation)


def rows_of(pairs: Sequence[Pair]) -> Rows:
    return np.unique(np.concatenate([side for p in pairs for side in (p.treated, p.control)]))


def _describes(data: Dataset, name: str) -> bool:
    """An id says no more than how the file was sorted, but a postcode says where people live."""
    named = identifier(data, name) and data.personal.get(name) != "postcode"
    return not named and data.values[name].nunique(dropna=False) > 1


def _restates_arm(trait: Levels, control: Rows) -> bool:
    """Such as a coupon's code, which nobody in the control has."""
    named = Role.PART_OF_CONTACT.fits(trait.column) and timing(trait.column) is not Timing.BEFORE
    return named and len(np.unique(trait.codes[control])) == 1


def _why_afterwards(
    name: str,
    filled: Flags,
    bought: Flags,
    balances: Mapping[Pair, Balance],
    gaps: Mapping[Pair, Imbalance],
) -> str:
    when = timing(name)
    follows, leads = _only_with(filled, bought), _only_with(bought, filled)
    hinted = any(found.p_value * len(balances) <= LEVEL for found in balances.values())
    if when is Timing.BEFORE:
        return "it gives the outcome away" if follows and leads else ""
    if when is Timing.AFTER and hinted:
        return "it differs between the arms, and its name says so too"
    overall = [found for pair, found in gaps.items() if pair.group is None]
    if any(found.complete for found in overall):
        return ""  # No campaign moves everybody, but a rule for picking people does.
    if follows:
        return "it is filled in only for those with the outcome"
    if leads and hinted:
        return "it differs between the arms, and the outcome never comes without it"
    # Nor does a campaign change what most people buy, though it may change what they think.
    opinion = Role.SATISFACTION.fits(name) or Role.RATING.fits(name)
    believable = opinion or all(found.gap < _MOST_MOVED for found in overall)
    return _GUESSED if when is Timing.EITHER and gaps and believable else ""


def _filled(column: pd.Series) -> Flags:
    if not pd.api.types.is_string_dtype(column):
        return (column.notna() & (column != 0)).to_numpy(bool)
    codes, keys = pd.factorize(keys_of(column))
    return np.array([key not in (BLANK, "none") and truth_of(key) != 0 for key in keys], bool)[
        codes
    ]


def _only_with(event: Flags, condition: Flags) -> bool:
    """Whether `event` all but never comes without `condition`, though by chance it often would."""
    expected = event.sum() * (~condition).sum() / max(len(event), 1)
    return bool(
        expected >= _LEAST_EXCEPTIONS_MISSED and (event & ~condition).sum() <= expected / 100
    )
