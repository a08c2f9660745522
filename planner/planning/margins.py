"""The share of sales, before discounts, that the shop keeps where it knows what goods cost."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from planner.common.arrays import Flags, Floats, Ints
from planner.domain.goods import Goods
from planner.domain.matching.keys import plain

_PER_PACK = 1.5
"""A judgement: no shop sells for long at under two thirds of its cost, so a cost of more times the
usual price is in another unit."""
_STRAY_LINE = 5
"""Likewise for one line, which may be a clearance: this one is in grams, say."""
_NEXT_TO_NOTHING = 0.05


@dataclass(frozen=True, eq=False)
class CostedSales:
    items: pd.DataFrame
    """The texts of order lines, the `cost` of one piece (or NaN), and the `rows` that gave it."""
    item: Ints
    """This and the rest have a value for each line."""
    order: Ints
    customer: Ints
    """0 for nobody."""
    pieces: Floats
    sales: Floats

    @cached_property
    def _cost(self) -> Floats:
        cost = self.items["cost"].to_numpy(float)[self.item] * self.pieces
        return np.where(self.pieces > 0, cost, np.nan)

    @cached_property
    def _cost_to_price(self) -> Floats:
        """The median of each item's lines that were paid for."""
        ratios = pd.Series(self._cost / np.where(self.sales > 0, self.sales, np.nan))
        return np.asarray(ratios.groupby(self.item).median().reindex(self.items.index), float)

    @property
    def implausible(self) -> Flags:
        """The items whose cost is not used."""
        return self._cost_to_price > _PER_PACK

    @property
    def at_a_loss(self) -> Flags:
        return (self._cost_to_price > 1) & ~self.implausible

    @property
    def nearly_free(self) -> Flags:
        return self._cost_to_price < _NEXT_TO_NOTHING

    @cached_property
    def costed(self) -> Flags:
        """The lines whose cost is known. A gift's is borne by the others of its order."""
        plausible = ~self.implausible[self.item]
        paid = plausible & (self.sales > 0) & (self._cost <= _STRAY_LINE * self.sales)
        others = np.bincount(self.order, self.sales * paid)[self.order]
        return np.asarray(paid | plausible & (self.sales == 0) & (self._cost < others))

    @property
    def lacks_quantities(self) -> bool:
        """Whether no line has several pieces, though some cost the customer as much as two."""
        lowest, whole = np.full(len(self.items), np.inf), (self.sales > 0) & (self.pieces == 1)
        np.minimum.at(lowest, self.item[whole], self.sales[whole])
        doubled = self.costed & (self.sales >= 2 * lowest[self.item])
        return bool((self.pieces <= 1).all() and doubled.any())

    def best_sellers(self, among: Flags) -> list[str]:
        """The names of these items."""
        sold = np.bincount(self.item, self.sales, len(self.items))
        items = self.items.assign(sold=sold)[among].sort_values("sold", ascending=False)
        names = items["name"].where(items["name"] != "", items["product"])
        return list(dict.fromkeys(filter(None, names.tolist())))

    def overall(self, goods: Goods | None = None) -> tuple[float, float] | None:
        """The margin on the lines with a cost, and their share of the sales."""
        lines = np.ones(len(self.item), bool)
        if goods:
            texts = self.items[list(goods.kind.columns)].map(plain)
            lines = np.asarray((texts == plain(goods.name)).any(axis=1))[self.item]
        known = lines & self.costed
        if not (sales := self.sales[known].sum()):
            return None
        return float(1 - self._cost[known].sum() / sales), float(sales / self.sales[lines].sum())

    def by_customer(self) -> pd.DataFrame:
        """As `overall`, in the columns `margin` and `costed`, for those who have such lines."""
        known = self.costed & (self.customer > 0)
        _, first, order = np.unique(self.order[known], return_index=True, return_inverse=True)
        sales, cost = (_sums(order, each[known]) for each in (self.sales, self._cost))
        keys, customer = np.unique(self.customer[known][first], return_inverse=True)
        margin = _credible(customer, sales, 1 - cost / sales) if len(keys) else np.zeros(0)
        costed = np.bincount(customer, sales) / np.bincount(self.customer, self.sales)[keys]
        return pd.DataFrame({"margin": margin.clip(0, 1), "costed": costed.clip(0, 1)}, keys)


def _sums(group: Ints, values: Floats) -> Floats:
    return np.asarray(np.bincount(group, values), float)


def _credible(customer: Ints, sales: Floats, margin: Floats) -> Floats:
    """From orders' margins, each customer's: their mean, drawn to the shop's as far as it is noise.

    This is credibility weighting, with variances by the method of moments. A customer's own scatter
    counts beside the shop's, which weighs as one order. The sum of all margins stays as it was.
    """
    total = np.bincount(customer, sales)
    weight = sales / total[customer]
    mean = _sums(customer, weight * margin)
    scatter = np.bincount(customer, weight * (margin - mean[customer]) ** 2)
    per_order = np.bincount(customer, weight**2)
    within = scatter.sum() / max((1 - per_order).sum(), 1e-9)
    if within < 1e-9 or len(mean) < 2:
        return mean
    between = max(mean.var(ddof=1) - within * per_order.mean(), 0)
    noise = (within * per_order + scatter) * per_order
    pull = noise / (noise + between)
    return np.asarray(mean + pull * (np.average(mean, weights=total * pull) - mean))
