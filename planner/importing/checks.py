"""Looking at what a file came to, before any of it is stored."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from planner.common.figures import Money, counted
from planner.common.phrases import listed, quoted
from planner.common.units import MINOR
from planner.importing.parsed import DoubtError, Kind, ParsedFile
from planner.importing.recognition import contents as cells
from planner.importing.recognition.header_words import is_opaque, meanings
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.reconciliation import UNEXPLAINED

_MANY_REFUNDS, _TOO_MANY_REFUNDS = 0.4, 0.8
_LARGE_REMAINDER, _TOO_LARGE_REMAINDER = 0.1, 0.3
"""Shares of the sales, above which a finding is named, and stops the import."""
_LOOKS = {
    "email": (cells.is_email, "e-mail addresses"),
    "phone": (cells.is_written_as_phone, "phone numbers"),
    "address": (cells.is_street, "streets"),
    "postcode": (cells.is_lettered_postcode, "postcodes"),
}
_OF_MONEY = {"discount", "tax", "shipping", "refund", "coupon", "subtotal", "net", "gross", "total"}
_SHOWN = 6


@dataclass(frozen=True)
class _Finding:
    text: str
    stops: bool = False


def checked(mapped: Mapped, parsed: ParsedFile, as_read: bool) -> tuple[str, ...]:
    """Notices for the user. A grave finding stops the import, unless they take the file `as_read`."""
    findings = [_Finding(doubt, stops=True) for doubt in mapped.net.doubts]
    if parsed.kind is Kind.ORDERS:
        # A system's own export is known to mean what it says, however odd that is.
        own = not mapped.layout.signature
        findings += [_Finding(f.text, f.stops and own) for f in _of_sales(mapped, parsed)]
    findings += [*_of_addresses(mapped, parsed.people), *_of_unread(mapped)]
    if not as_read and (grave := [finding.text for finding in findings if finding.stops]):
        raise DoubtError(f"{parsed.name} may have been misread. {' '.join(grave)}")
    return tuple(finding.text for finding in findings)


def _of_sales(mapped: Mapped, parsed: ParsedFile) -> Iterator[_Finding]:
    orders, money = parsed.orders, Money(parsed.currency)
    standing = orders[~orders["cancelled"]] if orders["cancelled"].any() else orders
    sold, column = (
        int(standing["amount"].sum()),
        quoted(mapped[mapped.amount_field or "unit_price"].name),
    )
    noted = int(standing["refunded"].sum()) if "refunded" in mapped else 0
    back = int(parsed.refunds["amount"].sum()) + noted
    if back > _MANY_REFUNDS * sold:
        source = (
            quoted(mapped["refunded"].name)
            if noted * 2 > back
            else f"the negative amounts in {column}"
        )
        meant = any(word in key(parsed.name) for word in ("refund", "return", "credit"))
        several = len(parsed.refunds) + int((standing["refunded"] > 0).sum()) > 1
        yield _Finding(
            f"Refunds come to {money.exact(back / MINOR)}, against sales of {money.exact(sold / MINOR)}. "
            f"Check that {source} {'holds' if noted * 2 > back else 'are'} money paid back to customers.",
            back >= _TOO_MANY_REFUNDS * sold and (several or 0 < sold < back) and not meant,
        )
    elif len(orders) and not sold:
        states = [
            quoted(mapped[f].name)
            for f in ("status", "payment_status", "type", "cancelled")
            if f in mapped
        ]
        why = (
            f"all are cancelled or unpaid by {listed(states, 4)}"
            if standing.empty
            else f"{column} is zero on all"
        )
        yield _Finding(f"No order counts as a sale: {why}.", len(orders) > 1)
    rest = sum(step.amount for step in parsed.reconciliation if step.label == UNEXPLAINED)
    if sold and abs(rest) > _LARGE_REMAINDER * sold and "paid" in mapped:
        yield _Finding(
            f"{quoted(mapped['paid'].name)} is {money.exact(abs(rest) / MINOR)} {'more' if rest < 0 else 'less'} "
            f"than {column} and the other columns explain. Check that {column} is the sale, or choose "
            "with --map amount=COLUMN.",
            abs(rest) > _TOO_LARGE_REMAINDER * sold,
        )


def _of_addresses(mapped: Mapped, people: pd.DataFrame) -> Iterator[_Finding]:
    if "address" not in mapped.fields:
        return
    first = people[people["address"] != ""].head(1_000)
    numbered = (first["address"] + first["address2"]).str.contains(r"\d")
    column = quoted(mapped.fields["address"])
    if len(first) and numbered.mean() < 0.5:
        yield _Finding(
            f"Most addresses in {column} have no house number, such as {quoted(first['address'][~numbered].iloc[0])}. "
            "If another column has it, give --map house_number=COLUMN."
        )
    unplaced = (first["city"] + first["postcode"] == "") & ~first["address"].str.contains(",")
    if len(first) and unplaced.mean() > 0.5:
        yield _Finding(
            f"Most addresses in {column} have no town or postcode, so they cannot be posted to. If "
            "another column has it, give --map postcode=COLUMN or --map city=COLUMN."
        )


def _of_unread(mapped: Mapped) -> Iterator[_Finding]:
    """A system's other columns are known to be of no use."""
    if mapped.layout.signature:
        return
    contents, unread = (
        cells.Contents(mapped.table),
        [c.name for c in mapped.unused if c.filled.any()],
    )
    unread = [name for name in unread if name not in mapped.net.explained]
    for field, (test, things) in _LOOKS.items():
        alike = [name for name in unread if contents.holds(name, test)]
        if alike and field not in mapped and field not in mapped.chosen:
            yield _Finding(
                f"{quoted(alike[0])} holds {things}, which were not taken for the customers'. If they are, "
                f"give --map {field}={quoted(alike[0])}."
            )
            unread.remove(alike[0])
    selling = mapped.layout.kind is Kind.ORDERS
    puzzling = [name for name in unread if _is_puzzling(mapped, contents, name, selling)]
    if puzzling:
        fate = "not used" if selling else "kept only as attributes"
        yield _Finding(
            f"{counted(len(puzzling), 'column')} may matter, but {'is' if len(puzzling) == 1 else 'are'} {fate}: "
            f"{listed(list(map(quoted, puzzling)), _SHOWN)}. --map FIELD=COLUMN says what one holds."
        )


def _is_puzzling(mapped: Mapped, contents: cells.Contents, name: str, selling: bool) -> bool:
    """Money that may change the sales, or what may be a missing part of a name or an address."""
    if contents.holds(name, cells.is_figure) and contents.share(name, cells.has_cents):
        return selling and (is_opaque(name) or bool(meanings(name) & _OF_MONEY))
    if not is_opaque(name) or contents.distinct(name) < 2:
        return False
    nameless = not any(field in mapped for field in ("name", "last_name", "company"))
    partly = "address" in mapped and not ("postcode" in mapped and "city" in mapped)
    return bool(
        (contents.holds(name, cells.is_words) and (partly or (nameless and "address" in mapped)))
        or (partly and contents.holds(name, cells.is_postcode))
        or ("address" not in mapped and contents.holds(name, cells.is_numbered_line))
        or ("phone" not in mapped and contents.holds(name, cells.is_phone))
    )
