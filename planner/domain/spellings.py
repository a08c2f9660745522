"""Names that differ only in case, spacing or punctuation are one name."""

import numpy as np
import pandas as pd

from planner.domain.dataset import column_key


def unified(texts: "pd.Series[str]") -> "pd.Series[str]":
    """Each text in the commonest spelling of its name."""
    codes, seen = pd.factorize(texts, sort=True)
    tidy = [" ".join(text.split()) for text in seen]
    commonest: dict[str, str] = {}
    for place in np.argsort(-np.bincount(codes, minlength=len(tidy)), kind="stable"):
        commonest.setdefault(_key(tidy[place]), tidy[place])
    spelled = np.array([commonest[_key(text)] for text in tidy], dtype=object)
    return pd.Series(spelled[codes], texts.index, dtype=str)


def _key(text: str) -> str:
    # "Gold+" is another tier than "Gold".
    return column_key(text.replace("+", "plus"))
