"""Telling that a spreadsheet of no known system is a ledger, and whether it can be read."""

import re
from dataclasses import replace

import numpy as np

from planner.common.errors import FileError
from planner.importing.fields import AMOUNT_FIELDS
from planner.importing.formats.table import quoted
from planner.importing.ledgers.balance import RunningBalance, directions, running_balance
from planner.importing.ledgers.entries import LedgerEntry, entry_of, is_processor
from planner.importing.ledgers.payments import party_of
from planner.importing.recognition.editing import numbers, with_field, with_figures, with_notice
from planner.importing.recognition.layout import Ledger, key, names
from planner.importing.recognition.mapping import Mapped

_OF_CUSTOMERS = re.compile("customer|client|buyer|member|donor|kunde|kaufer|klant|acheteur|nabywc")
_PAID_OUT = re.compile("payout|withdraw|auszahlung|uitbetaling|retrait|retirada|prelievo")
_LEDGER = Ledger(
    reference=names(
        "reference txn id, reference transaction id, original transaction id, "
        "related transaction, related transaction id, parent transaction id"
    )
)


def as_ledger(mapped: Mapped) -> Mapped:
    """Unchanged, unless the file has a running balance or payouts among its rows."""
    balance = running_balance(mapped, party_of(mapped))
    if balance is None:
        if not _has_payouts(mapped):
            return mapped
        return replace(mapped, layout=replace(mapped.layout, ledger=_LEDGER))
    ledger = _signed(_with_kinds(mapped), balance)
    amounts = np.nan_to_num(numbers(ledger, ledger[ledger.amount_field]).values)
    of_customers = _names_customers(ledger)
    if of_customers and not (amounts < 0).any() and party_of(ledger).filled.all():
        return ledger if balance.fee or not mapped.amount_field else mapped
    marks = _LEDGER
    if not of_customers:
        entry, party = ledger["type"].map(entry_of), party_of(ledger)
        credit = (amounts > 0) & party.filled & ~party.where(is_processor)
        told = credit & entry.where(LedgerEntry.SALE.__eq__)
        untold = credit & entry.where(
            {LedgerEntry.UNKNOWN, LedgerEntry.PAYMENT, LedgerEntry.PAYOUT}.__contains__
        )
        if untold.sum() >= told.sum():
            raise FileError(
                f"{mapped.table.name} is an account's statement: {quoted(balance.column)} is a "
                "running balance. Nothing in it tells customers' payments from other credits, such "
                "as transfers and loans. Import your shop's orders, or keep only the customers' "
                "rows and delete that column."
            )
        marks = replace(marks, only_named_sales=True)
    notice = f"{quoted(balance.column)} is a running balance, so the file is read as a ledger."
    return with_notice(replace(ledger, layout=replace(ledger.layout, ledger=marks)), notice)


def _has_payouts(mapped: Mapped) -> bool:
    kinds = mapped["type"]
    if not mapped.amount_field or len(kinds.values) > 200:
        return False
    if any(_PAID_OUT.search(key(kind)) for kind in kinds.values):
        return True
    costs = {
        kind for kind in kinds.values if entry_of(kind) in (LedgerEntry.FEE, LedgerEntry.PAYOUT)
    }
    if not costs:
        return False
    amounts = numbers(mapped, mapped[mapped.amount_field]).values
    return bool((amounts[kinds.where(costs.__contains__)] < 0).mean() > 0.5)


def _with_kinds(mapped: Mapped) -> Mapped:
    """What a row is may stand in a description, or in a column with a name of its own."""
    if mapped["type"].share(entry_of) or ("type" in mapped.chosen and "type" not in mapped):
        return mapped
    described = [mapped[field] for field in ("product_name", "category") if field in mapped]
    best = max([*mapped.unused, *described], key=lambda column: column.share(entry_of))
    if best.share(entry_of) < 0.25:
        return mapped
    fields = {field: name for field, name in mapped.fields.items() if name != best.name}
    return with_field(replace(mapped, fields=fields), "type", best)


def _signed(mapped: Mapped, balance: RunningBalance) -> Mapped:
    """With one column of amounts, in which money that went out is negative."""
    table = mapped.table
    gross = balance.fee and mapped.chosen.isdisjoint(AMOUNT_FIELDS)
    if gross or balance.lowered_by or balance.unsigned or not mapped.amount_field:
        fields = {
            field: name
            for field, name in mapped.fields.items()
            if field not in AMOUNT_FIELDS and name not in (balance.raised_by, balance.lowered_by)
        }
        mapped = replace(mapped, fields={**fields, "line_total": balance.raised_by})
    if balance.lowered_by:
        debits = np.abs(np.nan_to_num(numbers(mapped, table.columns[balance.lowered_by]).values))
        return with_figures(mapped, "line_total", debits > 0, -debits)
    if balance.unsigned:
        amounts = numbers(mapped, mapped["line_total"]).values
        out = (directions(mapped, balance, mapped["type"]) < 0) & (amounts > 0)
        return with_figures(mapped, "line_total", out, -amounts)
    return mapped


def _names_customers(mapped: Mapped) -> bool:
    """A bank knows only a name for the other party, who may be anybody."""
    titles = (key(mapped[field].name) for field in ("customer_id", "name"))
    return any(map(_OF_CUSTOMERS.search, titles)) or any(
        mapped[field].filled.any() for field in ("email", "product", "quantity", "address")
    )
