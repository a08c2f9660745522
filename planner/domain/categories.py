"""Keys that are equal where two files spell one value differently."""

import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.domain.matching.keys import folded

YES, NO, BLANK = "1", "0", ""
_WORDS = {
    **dict.fromkeys(["yes", "true", "ja", "oui", "si", "sim", "tak", "wahr", "vrai"], YES),
    **dict.fromkeys(["no", "false", "nein", "nee", "non", "nao", "nie", "falsch", "faux"], NO),
    **dict.fromkeys(["na", "n/a", "#n/a", "nan", "null", "-", "–", "?"], BLANK),
}
# Letters say yes or no only in a column that holds nothing else: F is also a sex, N a region.
_LETTERS = {"y": YES, "t": YES, "n": NO, "f": NO}
_NUMERAL = re.compile(r"[+-]?\d{1,15}(?:\.\d+)?")


def key_of(value: object) -> str:
    text = " ".join(folded(str(value)).split())
    if _NUMERAL.fullmatch(text):
        return f"{float(text) + 0.0:.15g}"
    return _WORDS.get(text, text)


def keys_of(column: "pd.Series[Any]") -> NDArray[np.object_]:
    codes, values = pd.factorize(column)
    # A blank has the code −1, which picks the last entry.
    keys: NDArray[np.object_] = np.array([*map(key_of, values), BLANK], dtype=object)[codes]
    return keys


def truth_of(key: str) -> float:
    """1 for yes, 0 for no, else NaN."""
    return {YES: 1.0, NO: 0.0}.get(_LETTERS.get(key, key), np.nan)


def commonest_first(keys: NDArray[np.object_]) -> "pd.Series[int]":
    """How often each occurs. Ties go by the key, so that the order of the rows does not matter."""
    return pd.Series(keys).value_counts().sort_index().sort_values(ascending=False, kind="stable")
