"""The sums that hold between a file's columns of money, which show what each figure includes."""

from collections.abc import Collection, Mapping
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from planner.common.arrays import Floats
from planner.common.errors import FileError
from planner.importing.formats.column import first_rows, groups, varies
from planner.importing.parsed import DecimalMark
from planner.importing.recognition.contents import MOST, Contents
from planner.importing.values.date_spelling import without_time
from planner.importing.values.numbers import read_numbers

PRICED = ""
"""Stands for unit price times quantity, among the names of columns."""

_MOST_TERMS = 2
"""Of columns whose meaning is not known, in one sum."""
_CENT = 0.0101


class Sum(NamedTuple):
    """`whole` is `part` with the `terms` added or, where their sign is −1, taken off."""

    whole: str
    part: str
    terms: Mapping[str, int]
    misses: int
    """The orders for which it does not hold."""


class MoneyColumns:
    """Each column's figure for each order."""

    def __init__(
        self, contents: Contents, fields: Mapping[str, str], told: DecimalMark | None
    ) -> None:
        self._contents, self._fields, self._told = contents, fields, told
        numbered = "order_id" in fields
        self._order = contents.groups(fields["order_id"]) if numbered else np.arange(len(contents))
        if numbered and "date" in fields:  # A later refund under the same number has its own sums.
            days = contents[fields["date"]].map(without_time)
            own = days.filled & (days.codes != days.codes[first_rows(self._order)[self._order]])
            self._order = groups(self._order, np.where(own, days.codes, -1))
        self._lines = np.bincount(self._order)
        self._by_order: dict[str, Floats] = {}

    def rows(self, column: str) -> Floats:
        """NaN where it is blank or cannot be read."""
        if column == PRICED:
            quantity = self._fields.get("quantity")
            times = np.nan_to_num(self.rows(quantity), nan=1) if quantity else 1
            return self.rows(self._fields["unit_price"]) * times
        cells = self._contents[column].map(lambda cell: cell.rstrip("% "))
        try:
            return read_numbers(self._contents.table_of_sample, cells, self._told).values
        except FileError:  # The reading proper asks, if the column matters.
            return np.full(len(cells), np.nan)

    def is_once(self, column: str) -> bool:
        """Whether it is the order's, and stands on each of its lines or on one."""
        values = self.rows(column)
        several = bool((self._lines > 1).any())
        return (
            column != PRICED
            and several
            and not varies(self._order, values, ~np.isnan(values)).any()
        )

    def spans_lines(self, column: str, amount: str) -> bool:
        """Whether it is the order's, as it shows by staying the same where the amounts differ."""
        values, amounts = self.rows(column), self.rows(amount)
        telling = varies(self._order, amounts, (np.nan_to_num(values) != 0) & ~np.isnan(amounts))
        return self.is_once(column) and bool(telling.any())

    def __getitem__(self, column: str) -> Floats:
        if column not in self._by_order:
            values = np.abs(self.rows(column))
            if self.is_once(column):
                values = np.append(values, 0)[first_rows(self._order, ~np.isnan(values))]
                self._by_order[column] = values
            else:
                self._by_order[column] = np.bincount(self._order, np.nan_to_num(values)).astype(
                    float
                )
        return self._by_order[column]

    def best_sum(
        self, whole: str, part: str, known: Mapping[str, int], unknown: Collection[str]
    ) -> Sum | None:
        """The one that fits most orders, with the fewest terms. `known` terms have their signs."""
        stated = (self[whole] > 0) & (self[part] > 0)
        gap, slack = (self[whole] - self[part])[stated], _CENT * (1 + self._lines[stated])
        signed = [c for c in known if self[c][stated].any()]
        others = [c for c in unknown if c not in (whole, part) and self[c][stated].any()]
        best: Sum | None = None
        for size in range(_MOST_TERMS + 1):
            for names, signs in product(combinations(others, size), product((1, -1), repeat=size)):
                guessed = dict(zip(names, signs, strict=True))
                for used in product((False, True), repeat=len(signed)):
                    terms = {
                        c: known[c] for c, use in zip(signed, used, strict=True) if use
                    } | guessed
                    rest = gap - sum(sign * self[c][stated] for c, sign in terms.items())
                    found = Sum(whole, part, terms, int((np.abs(rest) > slack).sum()))
                    if best is None or (found.misses, len(terms)) < (best.misses, len(best.terms)):
                        best = found
            if best and not best.misses:
                break
        return best if best and stated.any() and best.misses <= (1 - MOST) * stated.sum() else None

    def rate(self, tax: Floats, base: Floats, step: float) -> bool:
        """Whether the tax is one round rate of the base: a multiple of `step` per cent."""
        taxed = (tax > 0) & (base > 0)
        if not taxed.any():
            return False
        rate = np.round(np.median(tax[taxed] / base[taxed]) * 100 / step) * step / 100
        slack = 0.0065 * self._lines[taxed]
        return bool(rate <= 0.3 and np.mean(np.abs(tax - rate * base)[taxed] <= slack) >= MOST)
