"""The groups of customers that a result is broken down by."""

import re

import numpy as np
import pandas as pd

_TIER = re.compile(r"(?<![a-z])tier|member|loyalty.?(level|status)", re.IGNORECASE)
_MOST_TIERS = 8
_THIRDS = ("Top third", "Middle third", "Bottom third")
_NO_TIER = "No tier"


def tiers(contacts: pd.DataFrame, attributes: pd.DataFrame) -> tuple[str, pd.Categorical]:
    """The attribute that names a tier, and each contact's; else "" and thirds by forecast sales.

    The two frames have the same rows.
    """
    for column in sorted(attributes.columns, key=lambda name: "tier" not in name.lower()):
        if _TIER.search(column):
            written = attributes[column].fillna("").astype(str).str.strip()
            spelled = written.groupby(written.str.casefold()).transform("first")
            names = spelled.replace("", _NO_TIER)
            if 1 < names.nunique() <= _MOST_TIERS:
                return column, pd.Categorical(names, names.value_counts().index)
    expected = contacts["p_without"] * contacts["order_value"]
    place = expected.rank(method="first", ascending=False).to_numpy() - 1
    return "", pd.Categorical(np.take(_THIRDS, (3 * place // len(place)).astype(int)), _THIRDS)
