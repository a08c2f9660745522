"""How a file's prices, quantities and discounts go together."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from planner.common.arrays import Floats
from planner.importing.formats.column import varies
from planner.importing.recognition.contents import MOST, Contents
from planner.importing.recognition.header_words import meanings
from planner.importing.recognition.layout import words
from planner.importing.recognition.sums import MoneyColumns

_MOST_ITEMS = 100
_LEAST_PRICE = 5
"""Below it, a discount of 0.25 may well be money."""


def quantity_among(
    figures: MoneyColumns, price: str, columns: Sequence[str], totals: Sequence[str]
) -> tuple[str, bool]:
    """A column of small whole numbers, or ""; and whether the price times it is another column."""
    counts = [column for column in columns if _are_counts(figures.rows(column))]
    for count, total in product(counts, (*totals, *columns)):
        times = figures.rows(price) * figures.rows(count)
        if _agree(times, figures.rows(total)).mean() >= MOST:
            return count, True
    return next(iter(counts), ""), False


def may_count(figures: MoneyColumns, column: str) -> bool:
    """A bare “No.” or “Count” may say how many, unless it numbers the rows."""
    if meanings(column) != {"id"} and "count" not in words(column).split():
        return False
    steps = np.diff(figures.rows(column))
    return not ((steps > 0).all() or (steps == -1).all())


def _are_counts(values: Floats) -> bool:
    small = (values == np.round(values)) & (values > 0) & (values <= _MOST_ITEMS)
    return bool(small.mean() >= MOST and (values > 1).any())


def is_the_lines(contents: Contents, figures: MoneyColumns, fields: Mapping[str, str]) -> bool:
    """Whether a product's price is the same each time only once it is divided by the quantity."""
    goods = fields.get("product") or fields.get("product_name")
    if not goods:
        return False
    price, quantity = (figures.rows(fields[field]) for field in ("unit_price", "quantity"))
    group, known = contents.groups(goods), (price > 0) & (quantity > 0)
    telling = varies(group, quantity, known)
    each = np.round(price / np.where(known, quantity, 1), 2)
    return bool(telling.any() and np.mean(~varies(group, each, known)[telling]) >= MOST)


def discount_as_share(
    contents: Contents,
    figures: MoneyColumns,
    discount: str,
    amount: str,
    amounts: Sequence[str],
    charges: Sequence[str],
) -> tuple[float, bool | None]:
    """What stands for all, 1 or 100, or 0 if it is money; and whether `amount` is before it."""
    given = np.abs(np.nan_to_num(figures.rows(discount)))
    some = given > 0
    signed = bool(contents.share(discount, lambda cell: "%" in cell))
    added = sum(np.nan_to_num(figures.rows(charge)) for charge in charges)
    for after, before, everything in product(amounts, amounts, (100,) if signed else (1, 100)):
        whole = np.abs(figures.rows(before))
        left = whole * (1 - given / everything)
        fits = any(
            _agree(np.abs(figures.rows(after)), left + more)[some].all() for more in (0, added)
        )
        if fits and after != before and not _agree(left, whole - given)[some].all():
            return everything, amount == before if amount in (after, before) else None
    if signed:  # Each cell then says for itself.
        return 0, None
    fractions = (given < 1).all() and _agree(given * 100, np.round(given * 20) * 5).all()
    if fractions and np.median(np.nan_to_num(figures.rows(amount))) > _LEAST_PRICE:
        return 1, None
    return 100 * ("rate" in meanings(discount)), None


def _agree(one: Floats, other: Floats) -> np.ndarray:
    return np.isclose(one, other, rtol=0, atol=0.011)
