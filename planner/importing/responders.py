"""A list of those who responded to a campaign: ids or e-mail addresses, perhaps with amounts."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from planner.common.errors import FileError
from planner.common.progress import Progress
from planner.domain.dataset import ColumnType, Dataset, column_key
from planner.importing.dataset import customer_field, read_dataset
from planner.importing.parsed import ReadOptions

_AMOUNTS = (
    "amount",
    "netsales",
    "sales",
    "subtotal",
    "spend",
    "spent",
    "ordervalue",
    "total",
    "ordertotal",
    "totalspend",
    "totalspent",
    "revenue",
    "value",
)


@dataclass(frozen=True)
class Responders:
    names: pd.DataFrame
    """Each column of ids or e-mail addresses, the surest first."""
    amounts: "pd.Series[float]"
    """NaN where there is none."""
    notices: tuple[str, ...]


def read_responders(path: Path, options: ReadOptions, progress: Progress) -> Responders:
    data = read_dataset(path, options, dict.fromkeys(_AMOUNTS, ColumnType.NUMBER), progress)
    numbers = {column_key(name): name for name in data.types}
    amount = next((numbers[key] for key in _AMOUNTS if key in numbers), None)
    amounts = data.values[amount] if amount else pd.Series(np.nan, data.values.index)
    return Responders(data.written[_naming(data)], amounts.astype(float), data.notices)


def _naming(data: Dataset) -> list[str]:
    columns = [
        name
        for wanted in ("customer_id", "email")
        for name in data.types
        if wanted in (data.personal.get(name), customer_field(name))
    ]
    if not columns and len(data.types) > 1:
        raise FileError(
            f"{data.name} does not say who responded. Head a column “customer_id” or “email”."
        )
    return columns or list(data.types)
