"""Who bought what, as sparse matrices with a row per customer and a column per product."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from planner.common.arrays import Ints
from planner.insights.recommend.fees import is_goods

Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class History:
    products: pd.DataFrame
    """`code`, `name`, `category`, `brand` and `age`: the days since it was first sold."""
    buyers: Ints
    """The sorted key of each row. A guest's order has a row of its own, and a negative key."""
    ages: csr_array
    """One more than the days since they last bought and kept it."""
    seen: csr_array
    """Whatever they ordered, kept or not."""

    def rows(self, keys: Ints) -> Ints:
        """Those with no history share the last row, which is empty."""
        places = np.searchsorted(self.buyers, keys)
        known = self.buyers[places.clip(max=len(self.buyers) - 1)] == keys
        return np.where(known, places, len(self.buyers))

    def weighted(self, half_life: float = np.inf) -> csr_array:
        """What they kept: 1 if it was bought on the last day, and half that a half-life before."""
        weights = np.exp2(-(self.ages.data - 1) / half_life).clip(1e-9).astype(np.float32)
        return csr_array((weights, self.ages.indices, self.ages.indptr), self.ages.shape)

    @property
    def titles(self) -> NDArray[np.object_]:
        names = self.products["name"]
        return names.mask(names == "", self.products["code"]).to_numpy(object)


def gather(products: pd.DataFrame, bought: pd.DataFrame) -> History | None:
    """None where nobody has kept any goods.

    `products` has `code`, `name`, `category` and `brand`. `bought` has `customer`, `product` (a
    position in `products`), `first_day`, and `kept_day`: the last on which they kept it, or -1.
    """
    texts = (products[column].tolist() for column in ("code", "name", "category"))
    goods = np.fromiter(map(is_goods, *texts), bool, len(products))
    kept = bought["kept_day"].to_numpy() >= 0
    item = bought["product"].to_numpy()
    if not (goods[item] & kept).any():
        return None
    last_sold = np.full(len(products), -1)
    np.maximum.at(last_sold, item, bought["kept_day"].to_numpy())
    shelf, columns = _one_per_name(products[goods], last_sold[goods])
    column_of = np.full(len(products), -1)
    column_of[goods] = columns

    pairs = bought.assign(product=column_of[item])[goods[item]]
    if len(shelf) < goods.sum():
        by_pair = pairs.groupby(["customer", "product"], as_index=False)
        pairs = by_pair.agg(first_day=("first_day", "min"), kept_day=("kept_day", "max"))
    buyers, row = np.unique(pairs["customer"].to_numpy(np.int64), return_inverse=True)
    column, day = pairs["product"].to_numpy(), pairs["kept_day"].to_numpy()
    today, kept, shape = day.max(), day >= 0, (len(buyers) + 1, len(shelf))
    first_sold = np.full(len(shelf), today)
    np.minimum.at(first_sold, column, pairs["first_day"].to_numpy())
    ages = (today - day[kept] + 1).astype(np.float32)
    return History(
        shelf.assign(age=today - first_sold),
        buyers,
        csr_array((ages, (row[kept], column[kept])), shape),
        csr_array((np.ones(len(row), bool), (row, column)), shape),
    )


def strongest(rows: csr_array, values: Singles) -> Ints:
    """For each row, the column whose entry in `values` is greatest; -1 for an empty row."""
    sizes = np.diff(rows.indptr)
    best, filled = np.full(len(sizes), -1), sizes > 0
    if filled.any():
        starts = rows.indptr[:-1][filled]
        peaks = np.repeat(np.maximum.reduceat(values, starts), sizes[filled])
        best[filled] = np.maximum.reduceat(np.where(values == peaks, rows.indices, -1), starts)
    return best


def _one_per_name(products: pd.DataFrame, last_sold: Ints) -> tuple[pd.DataFrame, Ints]:
    """Sizes and colours under one name are one product, with the code that sold last."""
    names = products["name"].str.strip().str.casefold()
    group = pd.factorize(("name " + names).mask(names == "", "code " + products["code"]))[0]
    latest_first = np.argsort(-last_sold, kind="stable")
    leaders = latest_first[np.unique(group[latest_first], return_index=True)[1]]
    return products.iloc[leaders].reset_index(drop=True), group.astype(np.int64)
