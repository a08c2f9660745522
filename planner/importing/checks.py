"""Looking at what a file came to, before any of it is stored."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from planner.common.figures import Money
from planner.common.phrases import listed, quoted
from planner.common.units import MINOR
from planner.importing.parsed import DoubtError, Kind, ParsedFile
from planner.importing.recognition.contents import is_negative
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.reconciliation import UNEXPLAINED
from planner.importing.unread import Finding, of_unread

_MANY_REFUNDS, _TOO_MANY_REFUNDS = 0.4, 0.8
_LARGE_REMAINDER, _TOO_LARGE_REMAINDER = 0.1, 0.3
"""Shares of the sales, above which a finding is named, and stops the import."""
_ADDRESSES_SEEN = 1_000


def checked(mapped: Mapped, parsed: ParsedFile, as_read: bool) -> tuple[str, ...]:
    """Notices. A grave finding stops the import, unless the user takes the file `as_read`."""
    findings = [Finding(doubt, stops=True) for doubt in mapped.net.doubts]
    if parsed.kind is Kind.ORDERS:
        findings += _of_sales(mapped, parsed)
    findings += _of_addresses(mapped, parsed.people)
    # A system's own export means what it says, however odd, and its other columns are known.
    if not mapped.layout.signature:
        findings += of_unread(mapped, len(parsed.people))
        if not as_read and (grave := [finding.text for finding in findings if finding.stops]):
            raise DoubtError(f"{parsed.name} may have been misread. {' '.join(grave)}")
    return tuple(finding.text for finding in findings)


def _of_sales(mapped: Mapped, parsed: ParsedFile) -> Iterator[Finding]:
    orders, column = parsed.orders, quoted(mapped[mapped.amount_field or "unit_price"].name)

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
        meant = any(word in key(parsed.name) for word in ("refund", "return", "credit"))
        meant = meant or _are_goods_returned(mapped)
        several = len(parsed.refunds) + (noted > 0).sum() > 1
        yield Finding(
            f"Refunds come to {money(back)}, against sales of {money(sold)}. Check that {where} "
            "is money paid back to customers.",
            back >= _TOO_MANY_REFUNDS * sold and several and not meant,
        )
    elif len(orders) and not sold:
        states = map(mapped.fields.get, ("status", "payment_status", "type", "cancelled"))
        by = listed([quoted(name) for name in states if name], 4)
        why = (
            f"all are cancelled or unpaid by {by}" if standing.empty else f"{column} is always zero"
        )
        yield Finding(f"No order counts as a sale: {why}.", len(orders) > 1)
    rest = sum(step.amount for step in parsed.reconciliation if step.label == UNEXPLAINED)
    if sold and abs(rest) > _LARGE_REMAINDER * sold and "paid" in mapped:
        yield Finding(
            f"{quoted(mapped['paid'].name)} is {money(rest)} {'more' if rest < 0 else 'less'} than "
            f"{column} and the other columns explain. Check that {column} is the sale, or choose "
            "with --map amount=COLUMN.",
            abs(rest) > _TOO_LARGE_REMAINDER * sold,
        )


def _are_goods_returned(mapped: Mapped) -> bool:
    """Whether all that is below zero names a product that was sold, as no payment would."""
    goods = mapped["product" if "product" in mapped else "product_name"]
    below = mapped[mapped.amount_field or "quantity"].where(is_negative)
    sold = np.isin(goods.codes[below], goods.codes[~below & goods.filled])
    return bool(below.any() and sold.all())


def _of_addresses(mapped: Mapped, people: pd.DataFrame) -> Iterator[Finding]:
    if "address" not in mapped.fields:
        return
    first = people.head(_ADDRESSES_SEEN).query("address != ''")
    most = f"Most addresses in {quoted(mapped.fields['address'])} have no"
    bare = first["address"][~(first["address"] + first["address2"]).str.contains(r"\d")]
    if len(bare) * 2 > len(first):
        yield Finding(
            f"{most} house number, such as {quoted(bare.iloc[0])}. If another column has it, give "
            "--map house_number=COLUMN."
        )
    unplaced = (first["city"] + first["postcode"] == "") & ~first["address"].str.contains(",")
    if unplaced.sum() * 2 > len(first):
        yield Finding(
            f"{most} town or postcode, so they cannot be posted to. If another column has it, give "
            "--map postcode=COLUMN or --map city=COLUMN."
        )
