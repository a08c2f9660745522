"""Any table of past contacts, with its columns typed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from typing import TYPE_CHECKING

from planner.common.errors import InputError
from planner.common.matching import folded

if TYPE_CHECKING:
    import pandas as pd


class ColumnType(StrEnum):
    NUMBER = "number"
    DATE = "date"
    TEXT = "text"


@dataclass(frozen=True)
class Dataset:
    name: str
    written: pd.DataFrame
    """The cells as text, as the file has them. Both frames have a RangeIndex."""
    values: pd.DataFrame
    """The same as float64 (NaN where blank), datetime64[s] (NaT) or text ("")."""
    types: Mapping[str, ColumnType]
    personal: Mapping[str, str]
    """The columns that hold customer ids, names or contact details, with the field of each."""
    notices: tuple[str, ...] = ()

    def column(self, typed: str, option: str) -> str:
        """The column that the user means by `option`, whatever its case and spacing."""
        if typed in self.types:
            return typed
        keys = {column_key(name): name for name in self.types}
        if column_key(typed) in keys:
            return keys[column_key(typed)]
        near = get_close_matches(column_key(typed), keys, 12, 0)
        choices = ", ".join(f"“{keys[key]}”" for key in near)
        raise InputError(f"{self.name} has no column “{typed}” for {option}. It has {choices}.")


def column_key(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name))) or name
