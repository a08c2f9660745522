"""Any table of past contacts, with its columns typed."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeVar

from planner.common.errors import InputError
from planner.common.options import Option, ValueKind, options_of
from planner.domain.matching.keys import folded

if TYPE_CHECKING:
    import pandas as pd

    from planner.common.arrays import Flags, Rows

COLUMN = ValueKind(str, "COL")
COLUMNS = ValueKind(tuple, "COL", repeats=True)
CELL = ValueKind(str, "VALUE")

_Record = TypeVar("_Record", bound=Any)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")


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

    def take(self, rows: Rows | Flags) -> Dataset:
        written, values = (f.iloc[rows].reset_index(drop=True) for f in (self.written, self.values))
        return replace(self, written=written, values=values)

    def column(self, typed: str, option: Option) -> str:
        """The column that the user means by `option`, whatever its case and spacing."""
        if typed in self.types:
            return typed
        keys = {column_key(name): name for name in self.types}
        if column_key(typed) in keys:
            return keys[column_key(typed)]
        near = get_close_matches(column_key(typed), keys, 12, 0)
        choices = ", ".join(f"“{keys[key]}”" for key in near)
        problem = f"{self.name} has no column “{typed}” for {option}. It has {choices}."
        raise InputError(problem, option.key)

    def as_spelled(self, record: _Record) -> _Record:
        """With each column that its options name as this table spells it."""
        spelled: dict[str, object] = {}
        for key, option in options_of(record.__class__).items():
            typed = getattr(record, key)
            if option.kind is COLUMNS:
                spelled[key] = tuple(self.column(name, option) for name in typed)
            elif option.kind is COLUMN and (typed or option.required):
                spelled[key] = self.column(typed, option)
        return replace(record, **spelled)


def column_key(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name))) or name


def name_words(name: str) -> list[str]:
    return [folded(word) for word in _WORD.findall(name)]
