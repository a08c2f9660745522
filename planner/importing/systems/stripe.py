"""Stripe's payments, invoices and customers, and its exports of the balance."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from planner.domain.person import ADDRESS_FIELDS
from planner.importing.formats.column import Column
from planner.importing.parsed import FileKind
from planner.importing.recognition import editing
from planner.importing.recognition.editing import column_named
from planner.importing.recognition.layout import Layout, Ledger, Signature, columns, key, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_ADDRESS_PARTS = ("line1", "line2", "city", "state", "postal code, zip", "country")
_CONVERTED = columns(
    order_total="converted amount",
    refunded="converted amount refunded",
    currency="converted currency",
)


def _address(*whose: str) -> dict[str, str]:
    return {
        field: ", ".join(f"{owner} {part}" for owner in whose for part in parts.split(","))
        for field, parts in zip(ADDRESS_FIELDS, _ADDRESS_PARTS, strict=True)
    }


def _in_one_currency(mapped: Mapped) -> Mapped:
    """Payments in several currencies count as Stripe converted them. A failed one never was."""
    converted = {field: column_named(mapped.table, listed) for field, listed in _CONVERTED.items()}
    paid_in, homes = mapped["currency"].map(key), set(map(key, converted["currency"].values)) - {""}
    if len(set(paid_in.values) - {""}) < 2 or len(homes) != 1 or not converted["order_total"].name:
        return mapped
    (home,), rows = homes, len(paid_in)
    foreign = paid_in.where(lambda currency: currency not in (home, ""))
    if not converted["refunded"].name and editing.figures(mapped, "refunded")[foreign].any():
        return mapped
    failed = mapped["status"].where(
        lambda s: key(s) in (*mapped.layout.unpaid, "failed", "canceled")
    )
    for field, column in converted.items():
        blank = Column.constant(home if field == "currency" else "0", rows)
        cells = column.replaced(~column.filled & (failed | (field == "currency")), blank)
        mapped = editing.with_cells(mapped, field, foreign, cells)
    notice = (
        f"Payments in other currencies are counted in {home.upper()}, as Stripe converted them."
    )
    return editing.with_notice(mapped, notice)


_PAYMENTS = Layout(
    "stripe",
    "Stripe payments",
    FileKind.ORDERS,
    columns(
        order_id="id",
        customer_id="customer id",
        email="customer email",
        date="created date utc, created utc, created date, created",
        order_total="amount",
        refunded="amount refunded",
        currency="currency",
        status="status",
        name="card name, customer name",
        phone="customer phone",
        **_address("card address"),
    ),
    Signature(
        names("id, amount"),
        names("created date utc, created utc, amount refunded, converted amount, seller message"),
        at_least=2,
    ),
    unpaid=names(
        "pending, incomplete, uncaptured, blocked, requires payment method, requires action, "
        "requires confirmation, requires capture"
    ),
    prepare=_in_one_currency,
    payments=True,
    notice="Stripe's amounts include any tax and shipping, and its dates are in UTC.",
)

_INVOICES = Layout(
    "stripe",
    "Stripe invoices",
    FileKind.ORDERS,
    columns(
        order_id="id",
        customer_id="customer, customer id",
        email="customer email",
        name="customer name",
        phone="customer phone",
        date="date utc, created utc, finalized at utc",
        # The subtotal is from before the discount, and the amount due from after any credit.
        order_total="total",
        tax="tax",
        discount="total discount amount",
        code="coupons",
        currency="currency",
        status="status",
        **_address("customer address"),
    ),
    Signature(names("id, amount due, total"), one_of_each=(names("date utc, finalized at utc"),)),
    unpaid=names("open, past due"),
)

_CUSTOMERS = Layout(
    "stripe",
    "Stripe customers",
    FileKind.CUSTOMERS,
    columns(
        customer_id="id",
        email="email",
        name="name, card name",
        phone="phone",
        **_address("address", "card address"),
    ),
    Signature(
        names("id, email, created utc"),
        names("delinquent, card id, total spend, payment count, refunded volume, dispute losses"),
        at_least=1,
    ),
    delivery=columns(name="card name", **_address("card address")),
)

_OF_BALANCE = (
    names("net"),
    names("available on utc, customer facing amount, balance transaction id, reporting category"),
)
_BALANCE = replace(
    _PAYMENTS,
    system="Stripe's balance history",
    columns={
        **_PAYMENTS.columns,
        "order_total": (),
        **columns(
            order_id="charge id, source, source id",
            email="customer email, email metadata",
            line_total="gross, amount",
            type="reporting category, type",
        ),
    },
    signature=Signature(
        one_of_each=(*_OF_BALANCE, names("customer id, customer email, email metadata"))
    ),
    ledger=Ledger(),
    prepare=None,
)


def _refused(what: str, signature: Signature, why: str) -> Layout:
    refusal = f"{why} In Stripe, export the payments."
    return replace(_PAYMENTS, system=f"Stripe's {what}", signature=signature, refusal=refusal)


LAYOUTS = (
    _BALANCE,
    _refused("balance history", Signature(one_of_each=_OF_BALANCE), "It names no customers."),
    _refused(
        "export of payouts",
        Signature(names("id, amount"), one_of_each=(names("arrival date utc, arrival date"),)),
        "Those went to the bank, and name no customers.",
    ),
    _refused(
        "export of subscriptions",
        Signature(names("id, interval, current period start utc")),
        "It has what each costs, not what was paid.",
    ),
    _INVOICES,
    _PAYMENTS,
    _CUSTOMERS,
)
