"""What became of each sale."""

import re
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.common.figures import Money, counted
from planner.common.options import worded
from planner.common.units import MINOR
from planner.importing.formats.column import agreed, first_rows
from planner.importing.formats.table import quoted
from planner.importing.parsed import NO_SALE, located
from planner.importing.people.identity import NO_ENTRY
from planner.importing.permissions.consent import is_set, is_yes
from planner.importing.recognition import plain
from planner.importing.recognition.editing import column_named
from planner.importing.recognition.layout import Names, key, names
from planner.importing.recognition.mapping import Mapped
from planner.importing.sales.status_words import (
    AWAITING_PAYMENT,
    CANCELLED,
    FAILED,
    HONOURED,
    PENDING,
    REFUND,
    REFUNDED,
    STANDING,
    is_pledge,
    is_refund,
)

PAID_ON = names(
    "date paid, paid date, paid at, paid on, paid on date, payment date, date of payment, "
    "bezahlt am, zahlungsdatum, date de paiement, payé le, fecha de pago, data di pagamento, "
    "data pagamento, betaaldatum, betaald op, data de pagamento"
)
_INVOICE = re.compile("invoice|rechnung|fa[ck]?tt?uu?r")
_CROSSES = ("x", "X", "×", "✗", "✘")
_MOST_NAMED = 8


@dataclass(frozen=True, eq=False)
class Statuses:
    cancelled: Flags
    unpaid: Flags
    """Those of the cancelled whose payment failed or never came."""
    refunded: Flags
    """A sale that was later paid back in full."""
    refund: Flags
    """The paying back itself, whatever the sign of its amount."""


def says_refunded_or_not(mapped: Mapped) -> bool:
    """Whether the column of refunds says yes or no where it might have said how much."""
    cells = mapped["refunded"].values
    return not mapped.layout.signature and all(
        _is_marked(cell) or not is_remark_on_refund(cell) for cell in cells
    )


def is_remark_on_refund(cell: str) -> bool:
    return is_set(cell) and cell.lower() not in NO_ENTRY


def _is_marked(cell: str) -> bool:
    return is_yes(cell) or cell in _CROSSES or bool(REFUNDED.fullmatch(key(cell)))


def read_statuses(mapped: Mapped, order: Ints) -> Statuses:
    """A status on one of an order's lines holds for those that have none."""
    cancelled = mapped["cancelled"].where(is_set)
    if not mapped["cancelled"].share(is_yes):
        cancelled = agreed(mapped["cancelled"], order).where(is_set)
    refunded = mapped["refunded"].where(_is_marked) & says_refunded_or_not(mapped)
    refund, unpaid, pledged, honoured = np.zeros((4, len(order)), bool)
    on_credit = mapped.layout.invoices or bool(_INVOICE.search(key(mapped["order_id"].name)))
    for field in ("status", "payment_status", "type"):
        if field in mapped:
            refund |= mapped[field].where(is_refund)
            status = agreed(mapped[field].map(key), order)
            cancelled |= status.where(CANCELLED.match)
            refunded |= status.where(REFUNDED.fullmatch)
            unpaid |= status.where(lambda word: word in mapped.layout.unpaid or FAILED.match(word))
            pledged |= status.where(is_pledge)
            honoured |= mapped[field].map(key).where(HONOURED.search)
            if not on_credit:
                unpaid |= status.where(AWAITING_PAYMENT.fullmatch)
            if not on_credit and mapped.layout.source == plain.SOURCE:
                pending = status.where(PENDING.__contains__)
                unpaid |= pending & _undated(mapped, PAID_ON, order) if pending.any() else False
    if pledged.any():
        unpaid |= pledged & ~honoured & ~column_named(mapped.table, PAID_ON).filled
    if mapped.layout.paid_on:
        unpaid |= _undated(mapped, mapped.layout.paid_on, order)
    return Statuses(cancelled | unpaid, unpaid, refunded, refund)


def _undated(mapped: Mapped, listed: Names, order: Ints) -> Flags:
    """A column that is blank throughout says nothing."""
    dated = column_named(mapped.table, listed).filled
    return np.asarray((first_rows(order, dated) < 0)[order] & dated.any())


def unknown_statuses(
    mapped: Mapped, order: Ints, sold: Flags, amounts: Ints, currency: str
) -> list[str]:
    """A notice for each column with statuses that count only because nothing is known of them."""
    notices = []
    for field in filter(mapped.__contains__, ("status", "payment_status")):
        status = mapped[field].map(lambda cell: "" if _is_known(key(cell)) else cell)
        if not status.filled.any():
            continue
        status = status.replaced(~mapped[field].filled, agreed(status, order))
        rows = np.flatnonzero(sold & status.filled)
        totals = np.bincount(status.codes[rows], amounts[rows])
        codes = sorted(np.unique(status.codes[rows]), key=lambda code: -totals[code])
        listed = [
            f"{quoted(status.values[code])} "
            f"({counted(len(np.unique(order[rows[status.codes[rows] == code]])), 'order')}, "
            f"{Money(currency).exact(totals[code] / MINOR)})"
            for code in codes[:_MOST_NAMED]
        ]
        if len(codes) > _MOST_NAMED:
            rest = Money(currency).exact(totals[codes[_MOST_NAMED:]].sum() / MINOR)
            listed.append(f"{counted(len(codes) - _MOST_NAMED, 'other')} ({rest})")
        if listed:
            notices.append(
                f"Orders with an unknown status in {quoted(status.name)} count as sales: "
                f"{'; '.join(listed)}. If one is no sale, import the file again with "
                + worded(f"{NO_SALE} and that status.", f"that status in {located(NO_SALE)}.")
            )
    return notices


def _is_known(word: str) -> bool:
    if word in PENDING or any(said.match(word) for said in (STANDING, CANCELLED, FAILED)):
        return True
    return any(said.fullmatch(word) for said in (REFUND, REFUNDED, AWAITING_PAYMENT))
