"""From the figures that rows state to what each row adds to sales."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Floats, Ints
from planner.importing.fields import give_column
from planner.importing.formats.column import first_rows, varies
from planner.importing.formats.table import quoted
from planner.importing.recognition import plain
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.recognition.net_figure import name_of
from planner.importing.sales.amounts import RowFigures, minor

_CONVINCING_ORDERS = 3


@dataclass(frozen=True, eq=False)
class Netted:
    """Minor units that add up over the rows of an order, and are never negative."""

    amount: Ints
    discount: Ints
    refunded: Ints
    paid: Ints
    stated: Ints
    """The figure that the file shows: `paid`, unless it shows amounts before their discount."""
    charges: Mapping[str, Ints]
    by_order: bool
    """Whether one row carries its whole order's amount."""
    notices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Lines:
    order: Ints
    counted: Flags

    def echoes(self, values: Floats) -> tuple[Flags, Flags]:
        """The orders with this figure on several lines, and those where it never differs."""
        stated = self.counted & ~np.isnan(values)
        orders = self.order.max() + 1
        several = np.bincount(self.order[stated], minlength=orders) > 1
        several &= np.bincount(self.order[stated & (values != 0)], minlength=orders) > 0
        return several, several & ~varies(self.order, values, stated)

    def once(self, values: Floats) -> Floats:
        """Without the repeats, in the orders whose lines all have the same figure."""
        first = first_rows(self.order, self.counted & ~np.isnan(values))
        repeat = self.echoes(values)[1][self.order] & (first[self.order] != np.arange(len(values)))
        return np.where(repeat, 0, values)

    def own(self, values: Floats, of_order: bool) -> Ints:
        """A lesser figure, which may be the order's even where the amounts are the lines'."""
        if not np.nan_to_num(values).any():
            return np.zeros(len(values), np.int64)
        several, same = self.echoes(values)
        repeated = (same == several).all() and (of_order or same.sum() >= _CONVINCING_ORDERS)
        return minor(np.where(self.counted, np.abs(self.once(values) if repeated else values), 0))


def net(mapped: Mapped, figures: RowFigures, order: Ints, counted: Flags) -> Netted:
    lines = _Lines(order, counted)
    stated = np.where(counted, np.abs(figures.amount), np.nan)
    repeated, notices = _total_is_repeated(mapped, figures, lines)
    by_order = repeated or bool(np.isnan(stated[counted]).any())
    gross = minor(lines.once(stated) if repeated else stated)

    def own(field: str, values: Floats) -> Ints:
        if mapped.layout.signature and mapped.amount_field == "line_total":
            return minor(np.where(counted, np.abs(values), 0))
        if mapped[field].name in mapped.net.once:
            return minor(np.where(counted, np.abs(lines.once(values)), 0))
        named = field == "shipping" or "order" in key(mapped[field].name)
        return lines.own(values, by_order or named)

    inside = {field: own(field, values) for field, values in figures.charges.items()}
    beside = {field: own(field, values) for field, values in figures.beside.items()}
    amount = gross - sum(inside.values(), 0)
    share = np.where(figures.discount_is_share & counted, np.nan_to_num(figures.discount) / 100, 0)
    discount = own("discount", np.where(figures.discount_is_share, np.nan, figures.discount))
    if figures.before_discount:
        discount += np.rint(amount * share).astype(np.int64)
        amount = amount - discount
    else:
        discount += np.rint(amount * share / np.where(share < 1, 1 - share, 1)).astype(np.int64)
    if figures.tax_rate is not None:
        inside["tax"] = np.rint(amount * figures.tax_rate / (100 + figures.tax_rate)).astype(
            np.int64
        )
        amount = amount - inside["tax"]
    refunded = own("refunded", figures.refunded)
    charges = inside | beside
    paid = amount + sum(charges.values(), 0)
    shown = gross
    if "paid" in mapped:
        known = (first_rows(order, counted & ~np.isnan(figures.paid)) >= 0)[order]
        paid = shown = np.where(known, own("paid", figures.paid), paid)
    if "tax" in beside and (mapped.layout.tax_may_be_inside or not mapped.layout.signature):
        on_goods, on_shipping = _tax_in_prices(order, amount, paid, beside)
        amount = amount - on_goods
        if on_shipping.any():
            charges["shipping"] = charges["shipping"] - on_shipping
    if refunded.any():
        # A refund of a total gives back its share of the tax and shipping too.
        goods = np.bincount(order, amount)
        kept = np.where(goods > 0, goods / np.maximum(np.bincount(order, paid), 1), 1)
        refunded = np.rint(refunded * kept.clip(0, 1)[order]).astype(np.int64)
    return Netted(amount, discount, refunded, paid, shown, charges, by_order, notices)


def _tax_in_prices(
    order: Ints, amount: Ints, paid: Ints, beside: Mapping[str, Ints]
) -> tuple[Ints, Ints]:
    """On the goods and on the shipping, each on its order's first row.

    It shows in a total that has no room for it. A free-shipping code leaves none for that.
    """
    none = np.zeros(len(order), np.int64)
    goods, total, tax, shipping, tip = (
        np.bincount(order, values).astype(float)
        for values in (amount, paid, *(beside.get(f, none) for f in ("tax", "shipping", "tip")))
    )
    shipped = total == goods + shipping + tip
    tax = np.where(shipped | (total == goods + tip), np.minimum(tax, goods + shipping), 0)
    # Where the shipping bears the goods' rate, that rate is round only on the two together.
    telling = shipped & (tax > 0) & (shipping > 0)
    together, alone = (_is_round(tax, base)[telling].sum() for base in (goods + shipping, goods))
    taxed = telling & (together > max(alone, telling.sum() / 2))
    on_shipping = np.rint(tax * taxed * shipping / np.maximum(goods + shipping, 1))
    first, on_goods, on_freight = first_rows(order), none.copy(), none.copy()
    on_goods[first], on_freight[first] = np.minimum(tax - on_shipping, goods.clip(0)), on_shipping
    return on_goods, on_freight


def _is_round(tax: Floats, gross: Floats) -> Flags:
    """Whether it is a whole or half per cent, give or take the rounding of two lines."""
    rate = np.round(200 * tax / np.maximum(gross - tax, 1)) / 200
    return np.asarray(np.abs(gross * rate / (1 + rate) - tax) <= 1)


def _total_is_repeated(
    mapped: Mapped, figures: RowFigures, lines: _Lines
) -> tuple[bool, tuple[str, ...]]:
    field = mapped.amount_field
    if field != "amount" or not ("order_id" in mapped or mapped.continues.any()):
        return field == "order_total", ()
    if mapped[field].name in mapped.net.explained:
        return mapped[field].name in mapped.net.once, ()
    several, same = lines.echoes(figures.amount)
    column = quoted(mapped[field].name)
    name = name_of(mapped[field].name)
    if not same.any() or name in plain.OF_LINE:
        return False, ()
    rows = same[lines.order] & lines.counted
    if name in plain.OF_ORDER:
        repeated = same.sum() * 2 >= several.sum()
    elif same.sum() < 0.9 * several.sum():
        return False, ()
    elif not np.isnan(figures.priced[rows]).all():
        apart = np.abs(figures.amount - figures.priced)[rows]
        repeated = np.mean(apart <= np.nan_to_num(figures.discount[rows]) + 0.011) < 0.9
    else:
        repeated = name in plain.TOTAL or _too_alike_for_chance(mapped, figures, lines, same)
    if repeated:
        return True, (
            f"{column} is the same on every line of an order, so it counts once. "
            f"If those lines should add up, {give_column(column, 'line_total')}.",
        )
    return False, (
        f"Lines of one order with the same {column} were added up. "
        f"If that is the order's total, repeated, {give_column(column, 'order_total')}.",
    )


def _too_alike_for_chance(mapped: Mapped, figures: RowFigures, lines: _Lines, same: Flags) -> bool:
    """Two of one product cost the same, and so does everything in a shop with one price."""
    for field in ("product", "product_name"):
        if field in mapped:
            same = same & varies(lines.order, mapped[field].codes, lines.counted)
            break
    amounts = figures.amount[same[lines.order] & lines.counted]
    return bool(same.sum() >= 2 and len(np.unique(amounts)) >= 2)
