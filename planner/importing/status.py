"""What became of each sale."""

import re
from dataclasses import dataclass

from planner.importing.column import Column, Flags, Ints, agreed
from planner.importing.consent import is_no, is_set, is_yes
from planner.importing.layout import key
from planner.importing.mapping import Mapped

_CANCELLED = re.compile(
    r"(wc|order|payment)?(cancel(?!l?ationreq)|fail|void|declined|denied|rejected|expired|deleted"
    r"|trash|abandoned|(checkout)?draft|storn|abgebrochen|fehlgeschlagen|ann?ul|echou|fallid"
    r"|fallit|geannuleerd|mislukt|avbr)"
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
    refunded: Flags
    """A sale that was later paid back in full."""
    refund: Flags
    """The paying back itself, whatever the sign of its amount."""


def is_flag(column: Column) -> bool:
    """Whether a column says yes or no where it might have said how much."""
    return all(not cell or is_yes(cell) or is_no(cell) for cell in column.values)


def is_status(cell: str) -> bool:
    word = key(cell)
    return word in _COMPLETED or bool(_CANCELLED.match(word) or _REFUNDED.fullmatch(word))


def read_statuses(mapped: Mapped, order: Ints) -> Statuses:
    """A status on one of an order's lines holds for those that have none."""
    cancelled = mapped["cancelled"].where(is_set)
    if not mapped["cancelled"].share(is_yes):
        cancelled = agreed(mapped["cancelled"], order).where(is_set)
    refunded = mapped["refunded"].where(is_yes) & is_flag(mapped["refunded"])
    refund = cancelled & False
    for field in ("status", "payment_status", "type"):
        if field in mapped:
            status = mapped[field].map(key)
            refund |= status.where(_REFUND.fullmatch)
            cancelled |= agreed(status, order).where(_CANCELLED.match)
            refunded |= agreed(status, order).where(_REFUNDED.fullmatch)
    return Statuses(cancelled, refunded, refund)
