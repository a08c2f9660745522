"""Which columns of a table can play which part, and which look as if they do."""

import re

from planner.domain.dataset import ColumnType, Dataset, column_key

_MOST_ARMS = 13
"""With the control."""
_ARM_NAME = re.compile("arm|segment|treat|group|variant|promo|offer|campaign|sent|mailed|discount")
_CONTROL = re.compile(r"$|0$|(no|not|none|nothing|false|control|hold ?out|held out)\b")


def usable(data: Dataset) -> list[str]:
    """All but ids, names and contact details."""
    return [name for name in data.types if name not in data.personal]


def texts(data: Dataset) -> list[str]:
    return [name for name in usable(data) if data.types[name] is ColumnType.TEXT]


def arms(data: Dataset) -> list[str]:
    return [name for name in data.types if 2 <= data.written[name].nunique() <= _MOST_ARMS]


def likely_arm(data: Dataset) -> str | None:
    """One that is named like the arms of a test, and has a value like a control's."""
    named = (name for name in arms(data) if _ARM_NAME.search(column_key(name)))
    return next((n for n in named if any(map(_is_control, filter(None, sizes(data, n))))), None)


def sizes(data: Dataset, arm: str) -> dict[str, int]:
    """The rows of each value, the likeliest control first. Blank cells are ""."""
    counts = data.written[arm].str.strip().value_counts()
    ordered = sorted(counts.items(), key=lambda pair: (not _is_control(str(pair[0])), not pair[0]))
    return {str(value): int(rows) for value, rows in ordered}


def _is_control(value: str) -> bool:
    return _CONTROL.match(value.casefold()) is not None
