"""What became of each sale."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from planner.common.arrays import Flags, Ints
from planner.importing.column import agreed
from planner.importing.permissions.consent import is_no, is_set, is_yes
from planner.importing.recognition.layout import key

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_CANCELLED = re.compile(
    r"(wc|order|payment)?(cancel(?!l?ationreq)|void|rejected|deleted|trash|storn|abgebrochen"
    r"|ann?ul|geannuleerd|avbr)"
)
_FAILED = re.compile(
    r"(wc|order|payment)?(fail|declined|denied|expired|abandoned|(checkout)?draft|fehlgeschlagen"
    r"|echou|fallid|fallit|mislukt)"
)
_REFUNDED = re.compile(
    r"(wc|fully)?(refunded|returned|chargeback|chargedback|(ruck|zuruck)?erstattet|remboursee?"
    r"|reembolsado|devuelto|rimborsato|terugbetaald)(infull)?"
)
_COMPLETED = ("paid", "complete", "completed", "shipped", "delivered", "pending", "processing")
_REFUND = re.compile(
    r"refund|return|creditnote|creditmemo|gutschrift|erstattung|retoure?|avoir|remboursement"
    r"|reembolso|devolucion|rimborso|reso"
)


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
    return not mapped.layout.signature and all(not c or is_yes(c) or is_no(c) for c in cells)


def is_refund(cell: str) -> bool:
    return bool(_REFUND.fullmatch(key(cell)))


def is_status(cell: str) -> bool:
    word = key(cell)
    return word in _COMPLETED or bool(
        _CANCELLED.match(word) or _FAILED.match(word) or _REFUNDED.fullmatch(word)
    )


def read_statuses(mapped: Mapped, order: Ints) -> Statuses:
    """A status on one of an order's lines holds for those that have none."""
    cancelled = mapped["cancelled"].where(is_set)
    if not mapped["cancelled"].share(is_yes):
        cancelled = agreed(mapped["cancelled"], order).where(is_set)
    refunded = mapped["refunded"].where(is_yes) & says_refunded_or_not(mapped)
    refund, unpaid = cancelled & False, cancelled & False
    for field in ("status", "payment_status", "type"):
        if field in mapped:
            status = mapped[field].map(key)
            refund |= status.where(_REFUND.fullmatch)
            cancelled |= agreed(status, order).where(_CANCELLED.match)
            refunded |= agreed(status, order).where(_REFUNDED.fullmatch)
            unpaid |= agreed(status, order).where(
                lambda word: word in mapped.layout.unpaid or _FAILED.match(word)
            )
    return Statuses(cancelled | unpaid, unpaid, refunded, refund)
