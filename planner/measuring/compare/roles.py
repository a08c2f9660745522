"""What a column is, as far as its name and its values tell.

A result of the campaign differs between the arms because the campaign worked. Only what was
there beforehand can confound, and a table does not say which columns those are.
"""

import re
from collections.abc import Iterable

import numpy as np

from planner.common.arrays import Floats, Rows
from planner.domain.dataset import ColumnType, Dataset, name_words
from planner.measuring.compare import columns

_EARLIER = re.compile(
    r"\b(pre|prev\w*|prior|past|before|last|histor\w*|lifetime|baseline|since|first|ltv|recency)\b"
)
_LATER = re.compile(r"\b(post|after|next|outcome|result)\b")
_RESULT = re.compile(
    r"\b(visit|conver[st]|purchas|bought|buy|spen[dt]|revenue|sale|order|profit|click|open|"
    r"redeem|redemption|respon[ds]|churn|unsubscri|refund|satisf|rating)\w*"
    r"|\b(amount|margin|items|units|quantity|basket|returned|returns|csat|nps)\b"
)
_KIND = re.compile(r"\b(type|channel|method|region|segment|tier|band|source|rep|store)\b")
_TREATMENT = re.compile(
    r"\b(treat\w*|arm|variant|control|holdout|test|group|campaign|offer|promo\w*|coupon|voucher|"
    r"discount\w*|code|sent|mailed|emailed|contacted|delivered|exposed|exposure|subject|cost)\b"
)
_UNWANTED = re.compile(
    r"\b(churn|unsubscri|refund|complain|cancel|bounce|attrition|lapse)\w*|\b(opt(ed)? out)\b"
)
_RETENTION = re.compile(r"\b(net|no|not|non|less|after|without)\b")
_ID = re.compile(r"\b(id|uuid|index|row|unnamed)\b")
_SATISFACTION = (re.compile(r"\b(satisf\w*|csat|nps)\b"), re.compile(r"\b(rating|stars)\b"))
_LEAST_EXCEPTIONS_MISSED = 10


def less_is_better(outcome: str) -> bool:
    return bool(_UNWANTED.search(_words(outcome))) and not _RETENTION.search(_words(outcome))


def satisfaction_columns(names: Iterable[str]) -> list[str]:
    """The likeliest first."""
    current = [name for name in names if not _EARLIER.search(_words(name))]
    return [name for words in _SATISFACTION for name in current if words.search(_words(name))]


def names_people(dataset: Dataset, column: str) -> bool:
    """Ids, which say no more than how the file was sorted, and names."""
    if column in dataset.personal:
        return dataset.personal[column] != "postcode"
    if dataset.values[column].nunique() <= len(dataset.values) / 2:
        return False
    return dataset.types[column] is ColumnType.TEXT or bool(_ID.search(_words(column)))


def restates_arm(column: columns.Levels, control: Rows) -> bool:
    """Such as a coupon's code, which nobody in the control has."""
    words = _words(column.column)
    named = bool(_TREATMENT.search(words)) and not _EARLIER.search(words)
    return named and len(np.unique(column.codes[control])) == 1


def is_result(dataset: Dataset, column: str, outcome: Floats) -> bool:
    words = _words(column)
    if _LATER.search(words):
        return True
    if _EARLIER.search(words) or _KIND.search(words):
        return False
    if _RESULT.search(words):
        return True
    values = columns.numbers(dataset, column)
    return values is not None and _same_funnel(values, outcome)


def _same_funnel(values: Floats, outcome: Floats) -> bool:
    """One never happens without the other, as nobody spends without a visit."""
    known = ~np.isnan(outcome)
    step, goal = np.nan_to_num(values[known]) != 0, outcome[known] != 0
    return any(
        not np.any(inner & ~outer) and inner.sum() * np.mean(~outer) >= _LEAST_EXCEPTIONS_MISSED
        for inner, outer in ((step, goal), (goal, step))
    )


def _words(name: str) -> str:
    return " ".join(name_words(name))
