"""The rows of an orders file to orders, their lines and refunds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner.importing.column import Column, Flags, Floats, Ints, Texts, first_rows, groups
from planner.importing.mapping import Mapped
from planner.importing.netting import Netted, net
from planner.importing.sale_rows import SaleRows
from planner.importing.status import read_statuses

_PRODUCT_FIELDS = ("product", "product_name", "category", "brand")


@dataclass(frozen=True, eq=False)
class Sales:
    orders: pd.DataFrame
    lines: pd.DataFrame
    refunds: pd.DataFrame
    notices: tuple[str, ...] = ()


def _frame(**columns: Ints | Floats | Flags | Texts) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: pd.array(cells, dtype=str) if cells.dtype == object else cells
            for name, cells in columns.items()
        },
        copy=False,
    )


def no_sales() -> Sales:
    text, whole = np.zeros(0, object), np.zeros(0, np.int64)
    orders = _frame(
        ref=text,
        person=whole,
        day=whole,
        amount=whole,
        total=whole,
        discount=whole,
        code=text,
        refunded=whole,
        cancelled=np.zeros(0, bool),
    )
    lines = _frame(
        order=whole,
        product=text,
        name=text,
        category=text,
        brand=text,
        quantity=np.zeros(0),
        amount=whole,
    )
    return Sales(orders, lines, _frame(order_ref=text, person=whole, day=whole, amount=whole))


def build_sales(mapped: Mapped, rows: SaleRows, person: Ints, accepted: Flags) -> Sales:
    status = read_statuses(mapped, rows.order)
    back = (rows.figures.amount < 0) | status.refund
    sold, back = accepted & ~back, accepted & back
    stands = (first_rows(rows.order, sold & ~status.cancelled) >= 0)[rows.order]
    # A cancelled line leaves an order that otherwise stands; a cancelled order keeps its lines.
    sold &= ~(status.cancelled & stands)
    back &= ~status.cancelled | stands
    has_sale = (first_rows(rows.order, sold) >= 0)[rows.order]
    back &= stands | ~has_sale
    # Each day's refund of an order is a document of its own, with its own total.
    document = groups(rows.order, np.where(back, rows.day, 0)) if back.any() else rows.order
    netted = net(mapped, rows.figures, document, sold | back)

    order = groups(rows.order[sold])
    first = np.flatnonzero(sold)[first_rows(order)]

    def total(values: Ints) -> Ints:
        return np.asarray(np.bincount(order, values[sold]).clip(0), np.int64)

    amount = total(netted.amount)
    refunded_later = (first_rows(rows.order, back) >= 0)[rows.order]
    dated = np.bincount(rows.order, np.where(back, netted.amount, 0)).astype(np.int64)
    # A refund that has a row of its own is often noted on the sale as well.
    noted = np.where(status.refunded & ~refunded_later, netted.amount, 0)
    refunded = total(np.maximum(noted, netted.refunded)) - dated[rows.order[first]]
    day = rows.day[first]
    np.minimum.at(day, order, rows.day[sold])
    code = mapped["code"]
    coded = first_rows(rows.order, sold & code.filled)[rows.order[first]]
    orders = _frame(
        ref=rows.ref.at(first),
        person=person[first],
        day=day,
        amount=amount,
        total=amount,
        discount=total(netted.discount),
        code=np.where(coded >= 0, code.at(coded), ""),
        refunded=refunded.clip(0, amount),
        cancelled=~stands[first],
    )
    back &= netted.amount > 0
    refunds = _frame(
        order_ref=rows.ref.at(back),
        person=person[back],
        day=rows.day[back],
        amount=netted.amount[back],
    )
    lines = _lines(mapped, rows, netted, sold, order, amount)
    return Sales(orders, lines, refunds, netted.notices)


def _lines(
    mapped: Mapped, rows: SaleRows, netted: Netted, sold: Flags, order: Ints, totals: Ints
) -> pd.DataFrame:
    if not any(field in mapped for field in _PRODUCT_FIELDS):
        return no_sales().lines
    product, name, category, brand = (mapped[field] for field in _PRODUCT_FIELDS)
    product = product.replaced(~product.filled & name.filled, name)
    quantity, amount = rows.figures.quantity[sold], netted.amount[sold]
    if netted.by_order or (amount < 0).any():
        priced = rows.figures.priced[sold]
        priced = np.where(np.isnan(priced), quantity, priced)
        amount = _shared_out(totals, order, priced if netted.by_order else amount.astype(float))
    named = _any_filled(product, category, brand)[sold]
    kept = np.flatnonzero(sold)[named]
    return _frame(
        order=order[named],
        product=product.at(kept),
        name=name.at(kept),
        category=category.at(kept),
        brand=brand.at(kept),
        quantity=quantity[named],
        amount=amount[named],
    )


def _any_filled(*columns: Column) -> Flags:
    return np.asarray(np.logical_or.reduce([column.filled for column in columns]))


def _shared_out(totals: Ints, order: Ints, weight: Floats) -> Ints:
    """Each order's total over its lines. The first line takes the odd cents."""
    weight = weight.clip(0)
    whole = np.bincount(order, weight)[order]
    shares = np.floor(totals[order] * weight / np.where(whole > 0, whole, 1)).astype(np.int64)
    shares[first_rows(order)] += totals - np.bincount(order, shares).astype(np.int64)
    return shares
