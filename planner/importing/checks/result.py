"""Looking at what a file came to, before any of it is stored."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from planner.common.figures import Money, counted
from planner.common.phrases import listed, quoted
from planner.common.units import MINOR
from planner.importing.checks.uncounted import of_uncounted
from planner.importing.checks.unread import Concern, of_unread
from planner.importing.fields import give_column, with_column
from planner.importing.parsed import NOBODY, DoubtError, FileKind, ParsedFile
from planner.importing.recognition.contents import is_negative
from planner.importing.recognition.header_words import meanings
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.reconciliation import UNEXPLAINED
from planner.importing.sales.status import read_statuses

_FEW_REFUNDS, _MANY_REFUNDS, _TOO_MANY_REFUNDS = 0.05, 0.4, 0.8
_LARGE_REMAINDER, _TOO_LARGE_REMAINDER = 0.1, 0.3
"""Shares of the sales, above which a concern is named, and stops the import."""
_ADDRESSES_SEEN = 1_000
_MOST_NAMED = 3


def checked(mapped: Mapped, parsed: ParsedFile, as_read: bool) -> tuple[str, ...]:
    """Notices. A grave concern stops the import, unless the user takes the file `as_read`."""
    concerns = [Concern(doubt, stops=True) for doubt in mapped.net.doubts]
    if parsed.kind is FileKind.ORDERS:
        concerns += _of_sales(mapped, parsed)
    concerns += _of_addresses(mapped, parsed.people)
    # A system's own export means what it says, however odd, and its other columns are known.
    if not mapped.layout.signature:
        concerns += of_unread(mapped, len(parsed.people))
        if parsed.kind is FileKind.ORDERS:
            concerns += (*of_uncounted(mapped), *_of_strangers(mapped, parsed))
        if not as_read and (grave := [concern.text for concern in concerns if concern.stops]):
            raise DoubtError(f"{parsed.name} may have been misread. {' '.join(grave)}")
    return tuple(concern.text for concern in concerns)


def _of_sales(mapped: Mapped, parsed: ParsedFile) -> Iterator[Concern]:
    orders, column = parsed.orders, quoted(mapped[mapped.money_field].name)

    def money(minor: int) -> str:
        return Money(parsed.currency).exact(abs(minor) / MINOR)

    standing = orders.loc[~orders["cancelled"], ["amount", "refunded"]]
    sold = int(standing["amount"].sum())
    noted = standing["refunded"] * ("refunded" in mapped)
    back = int(parsed.refunds["amount"].sum() + noted.sum())
    if back > _MANY_REFUNDS * sold:
        where = (
            quoted(mapped["refunded"].name) if noted.sum() * 2 > back else f"{column} below zero"
        )
        several = len(parsed.refunds) + (noted > 0).sum() > 1
        yield Concern(
            f"Refunds come to {money(back)}, against sales of {money(sold)}. Check that {where} "
            "is money paid back to customers.",
            back >= _TOO_MANY_REFUNDS * sold and several and not _are_refunds_meant(mapped),
        )
    elif len(orders) and not sold:
        states = map(mapped.fields.get, ("status", "payment_status", "type", "cancelled"))
        by = listed([quoted(name) for name in states if name], 4)
        why = (
            f"all are cancelled or unpaid by {by}" if standing.empty else f"{column} is always zero"
        )
        yield Concern(f"No order counts as a sale: {why}.", len(orders) > 1)
    rest = sum(step.amount for step in parsed.reconciliation if step.label == UNEXPLAINED)
    if sold and abs(rest) > _LARGE_REMAINDER * sold and "paid" in mapped:
        yield Concern(
            f"{quoted(mapped['paid'].name)} is {money(rest)} {'more' if rest < 0 else 'less'} than "
            f"{column} and the other columns explain. Check that {column} is the sale, or choose "
            f"{with_column('amount')}.",
            abs(rest) > _TOO_LARGE_REMAINDER * sold,
        )


def _of_strangers(mapped: Mapped, parsed: ParsedFile) -> Iterator[Concern]:
    """Money to somebody who bought nothing may be for an earlier sale, or a supplier's."""
    orders, refunds = parsed.orders, parsed.refunds
    if refunds.empty or orders.empty or mapped.layout.ledger:
        return
    column = mapped[mapped.money_field]
    unlabelled = column.where(is_negative) & ~read_statuses(mapped, np.arange(len(column))).refund
    of_an_order = refunds["order_ref"].isin(orders["ref"]) & (refunds["order_ref"] != "")
    strange = refunds[~refunds["person"].isin(orders["person"]) & ~of_an_order]
    if strange.empty or not unlabelled.any() or _are_refunds_meant(mapped):
        return
    back, sold = strange["amount"].sum(), orders.loc[~orders["cancelled"], "amount"].sum()
    titles = (mapped[field].name for field in ("customer_id", "name", "email"))
    if back <= _FEW_REFUNDS * sold and any("customer" in meanings(title) for title in titles):
        return
    known = parsed.people.iloc[strange.loc[strange["person"] != NOBODY, "person"].unique()]
    whom = [
        quoted(
            f"{one.first_name} {one.last_name}".strip() or str(one.email or one.phone or one.ref)
        )
        for one in known.head(_MOST_NAMED).itertuples()
    ]
    such_as = f", such as {listed(whom, _MOST_NAMED)}" if whom else ""
    yield Concern(
        f"{quoted(column.name)} is below zero for people who bought nothing in this file{such_as} "
        f"({counted(len(strange), 'row')}, {Money(parsed.currency).exact(back / MINOR)}). That "
        "counts as refunds. If it is your own spending, delete those rows.",
        bool(back > _MANY_REFUNDS * sold and len(strange) > 1),
    )


def _are_refunds_meant(mapped: Mapped) -> bool:
    named = any(word in key(mapped.table.name) for word in ("refund", "return", "credit"))
    return named or _are_goods_returned(mapped)


def _are_goods_returned(mapped: Mapped) -> bool:
    """Whether all that is below zero names a product that was sold, as no payment would."""
    goods = mapped["product" if "product" in mapped else "product_name"]
    below = mapped[mapped.amount_field or "quantity"].where(is_negative)
    sold = np.isin(goods.codes[below], goods.codes[~below & goods.filled])
    return bool(below.any() and sold.all())


def _of_addresses(mapped: Mapped, people: pd.DataFrame) -> Iterator[Concern]:
    if "address" not in mapped.fields:
        return
    first = people.head(_ADDRESSES_SEEN).query("address != ''")
    most = f"Most addresses in {quoted(mapped.fields['address'])} have no"
    bare = first["address"][~(first["address"] + first["address2"]).str.contains(r"\d")]
    if len(bare) * 2 > len(first):
        yield Concern(
            f"{most} house number, such as {quoted(bare.iloc[0])}. If another column has it, "
            f"{give_column('', 'house_number')}."
        )
    unplaced = (first["city"] + first["postcode"] == "") & ~first["address"].str.contains(",")
    if unplaced.sum() * 2 > len(first):
        yield Concern(
            f"{most} town or postcode, so they cannot be posted to. If another column has it, "
            f"{give_column('', 'postcode', 'city')}."
        )
