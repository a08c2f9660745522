"""The walk from the figure in a file to its net sales."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.importing.parsed import ReconciliationStep

UNEXPLAINED = "Other charges and credits"
_CHARGES = {"tax": "Tax", "shipping": "Shipping", "tip": "Tips", "gift_cards": "Gift cards"}


@dataclass(frozen=True, eq=False)
class Documents:
    """Orders, or refunds with a row of their own. No figure is negative."""

    stated: Ints
    paid: Ints
    amount: Ints
    charges: Mapping[str, Ints]


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What became of each order."""

    cancelled: Flags
    unpaid: Flags
    refunded: Ints


def reconcile(
    orders: Documents,
    outcomes: Outcomes,
    refunds: Documents,
    refunded_order: Ints,
    rejected: int,
    cancelled_lines: int,
) -> tuple[ReconciliationStep, ...]:
    """Counts as the store's ledger does. `refunded_order` is -1 for a refund of no known order."""
    tied = refunded_order >= 0
    returned = np.bincount(refunded_order[tied], refunds.amount[tied], len(orders.amount))
    undone = ~outcomes.cancelled & (outcomes.refunded + returned >= np.maximum(orders.amount, 1))
    counted = ~outcomes.cancelled & ~undone

    def balance(sold: Ints, paid_back: Ints, among: Flags, loose: bool = True) -> int:
        return int(sold[among].sum() - paid_back[np.append(among, loose)[refunded_order]].sum())

    def left_out(label: str, among: Flags, more: int = 0) -> ReconciliationStep:
        figure = balance(orders.stated, refunds.stated, among, loose=False)
        return ReconciliationStep(label, -int(among.sum()), -figure - more)

    charges = {
        _CHARGES[field]: balance(values, refunds.charges[field], counted)
        for field, values in orders.charges.items()
    }
    stated = balance(orders.stated, refunds.stated, counted)
    paid = balance(orders.paid, refunds.paid, counted)
    goods = balance(orders.amount, refunds.amount, counted)
    partly = int(outcomes.refunded[counted].sum())
    steps = [
        ReconciliationStep("Rejected rows", None, -rejected),
        left_out("Cancelled", outcomes.cancelled & ~outcomes.unpaid, cancelled_lines),
        left_out("Failed or unpaid", outcomes.cancelled & outcomes.unpaid),
        left_out("Fully refunded", undone),
        ReconciliationStep("Discounts", None, paid - stated),
        *(ReconciliationStep(label, None, -figure) for label, figure in charges.items()),
        ReconciliationStep(UNEXPLAINED, None, goods + sum(charges.values()) - paid),
        ReconciliationStep("Partial refunds", None, -partly),
    ]
    whole = int(orders.stated.sum() - refunds.stated.sum()) + rejected + cancelled_lines
    return (
        ReconciliationStep("In the file", len(counted), whole),
        *(step for step in steps if step.amount or step.orders),
        ReconciliationStep("Net sales", int(counted.sum()), goods - partly),
    )
