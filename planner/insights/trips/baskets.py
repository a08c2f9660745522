"""Line items gathered into baskets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.common.arrays import Floats
from planner.common.errors import InputError
from planner.domain.dataset import column_key
from planner.domain.spellings import unified
from planner.insights.trips.request import BASKET

TOTALS = ("items", "returns", "departments")
MOST_DEPARTMENTS = 200
_SUFFIX = " items"


@dataclass(frozen=True, eq=False)
class Baskets:
    totals: pd.DataFrame
    """`TOTALS`, indexed by basket."""
    departments: tuple[str, ...]
    """Those in the most baskets first."""
    cells: pd.DataFrame
    """`row` of `totals` (sorted), `place` in `departments`, and the `items` bought there."""

    def __len__(self) -> int:
        return len(self.totals)

    def counts(self, rows: NDArray[np.intp], places: list[int]) -> Floats:
        """Items, a row for each of `rows` and a column for each of `places`."""
        down = np.full(len(self), -1)
        down[rows] = np.arange(len(rows))
        across = np.full(len(self.departments), -1)
        across[places] = np.arange(len(places))
        start, stop = np.searchsorted(
            self.cells["row"], [rows.min(initial=len(self)), rows.max(initial=0) + 1]
        )
        cells = self.cells.iloc[start:stop]
        row, column = down[cells["row"]], across[cells["place"]]
        wanted = (row >= 0) & (column >= 0)
        counts = np.zeros((len(rows), len(places)))
        counts[row[wanted], column[wanted]] = cells["items"].to_numpy()[wanted]
        return counts

    def batches(self, size: int = 50_000) -> list[NDArray[np.intp]]:
        return [np.arange(at, min(at + size, len(self))) for at in range(0, len(self), size)]


def gather(lines: pd.DataFrame) -> Baskets:
    """`lines` has `basket`, `department` ("" if unknown) and `quantity` (negative for a return)."""
    row, ids = pd.factorize(lines["basket"])
    quantity = lines["quantity"].to_numpy(dtype=float)
    department = unified(lines["department"])
    bought = pd.DataFrame({"row": row, "name": department.to_numpy(), "items": quantity})
    bought = bought[(quantity > 0) & (department != "").to_numpy()]
    codes, names = pd.factorize(bought["name"], sort=True)
    cells = bought.assign(place=codes).groupby(["row", "place"])["items"].sum().reset_index()
    order = np.argsort(-np.bincount(cells["place"], minlength=len(names)), kind="stable")
    cells["place"] = np.argsort(order)[cells["place"]]
    totals = {
        "items": np.bincount(row, quantity.clip(0), len(ids)),
        "returns": np.bincount(row, (-quantity).clip(0), len(ids)),
        "departments": np.bincount(cells["row"], minlength=len(ids)),
    }
    return Baskets(pd.DataFrame(totals, ids), tuple(names[order]), cells)


def labels_of(lines: pd.DataFrame) -> "pd.Series[str]":
    """By basket, from `label`, which need only be on one of its lines."""
    labelled = lines.loc[lines["label"] != "", ["basket", "label"]].drop_duplicates()
    mixed = labelled.loc[labelled["basket"].duplicated(), "basket"]
    if len(mixed):
        raise InputError(
            f"The lines of basket “{mixed.iloc[0]}” have different labels. Give each basket one "
            f"label, or check that {BASKET} names a column that tells baskets apart."
        )
    return labelled.set_index("basket")["label"]


def basket_table(baskets: Baskets) -> pd.DataFrame:
    """A row per basket: its totals, then its items in each of the commonest departments."""
    columns = {name: _compact(baskets.totals[name].to_numpy()) for name in TOTALS}
    for _, cells in baskets.cells[baskets.cells["place"] < MOST_DEPARTMENTS].groupby("place"):
        items = np.zeros(len(baskets))
        items[cells["row"]] = cells["items"]
        columns[baskets.departments[cells["place"].iloc[0]] + _SUFFIX] = _compact(items)
    return pd.DataFrame(columns, baskets.totals.index)


def department_places(baskets: Baskets, columns: list[str]) -> dict[str, int]:
    """The department behind each of a model's columns, where the baskets have it."""
    places = {
        column_key(name + suffix): place
        for suffix in ("", _SUFFIX)
        for place, name in enumerate(baskets.departments)
    }
    keys = {column: column_key(column) for column in columns if column_key(column) not in TOTALS}
    return {column: places[key] for column, key in keys.items() if key in places}


def model_columns(baskets: Baskets, rows: NDArray[np.intp], columns: list[str]) -> pd.DataFrame:
    """Some baskets as a model's columns. A department that they lack counts as 0."""
    places = department_places(baskets, columns)
    distinct = sorted(set(places.values()))
    counts = dict(zip(distinct, baskets.counts(rows, distinct).T, strict=True))

    def values(column: str) -> Floats:
        if column_key(column) in TOTALS:
            return baskets.totals[column_key(column)].to_numpy()[rows].astype(float)
        return counts[places[column]] if column in places else np.zeros(len(rows))

    return pd.DataFrame({column: values(column) for column in columns})


def _compact(counts: Floats) -> NDArray[np.generic]:
    return counts.round(4) if (counts % 1).any() else pd.to_numeric(counts, downcast="integer")
