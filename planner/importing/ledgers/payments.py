"""A ledger's rows to its customers' payments and their refunds."""

import numpy as np

from planner.common.arrays import Flags, Floats, Ints, Texts
from planner.common.errors import FileError
from planner.importing.fields import CHARGE_FIELDS, IDENTIFYING_FIELDS, PERSON_FIELDS
from planner.importing.formats.column import Column, first_rows, groups
from planner.importing.ledgers.conversions import in_one_currency
from planner.importing.ledgers.entries import LedgerEntry, entry_of, is_processor, says_paid_back
from planner.importing.recognition import editing
from planner.importing.recognition.editing import column_named, figures, same_id
from planner.importing.recognition.layout import Ledger, key
from planner.importing.recognition.mapping import Mapped


def party_of(mapped: Mapped) -> Column:
    """The name comes first, since the e-mail address on a debit may be the shop's own."""
    fields = ("name", "last_name", "company", *IDENTIFYING_FIELDS)
    party, *others = [mapped[field] for field in fields if field in mapped] or [mapped["name"]]
    for other in others:
        party = party.replaced(~party.filled & other.filled, other)
    return party


def customers_payments(mapped: Mapped, ledger: Ledger) -> Mapped:
    stated = editing.numbers(mapped, mapped[mapped.amount_field])
    mapped = editing.with_decimal(mapped, stated.mark)
    amounts, reference = np.nan_to_num(stated.values), column_named(mapped.table, ledger.reference)
    entry = _entries(mapped, ledger, amounts, reference)
    entry[(stated.unreadable & (entry == LedgerEntry.MEMO)) | mapped.table.overlong] = (
        LedgerEntry.SALE
    )
    sale = entry == LedgerEntry.SALE
    of_order = mapped["order_id"].replaced(~sale & reference.filled, reference)
    _cancel_disputes_won(entry, amounts, of_order)
    refund = entry == LedgerEntry.REFUND
    reasons = Column.of("", np.where(sale | refund, "", entry))
    left_out = editing.sums(mapped, reasons, stated)
    if not (sale | refund).any():
        raise FileError(
            f"{mapped.table.name} is a ledger with no payment from a customer, only {left_out}. "
            "Export a period with sales, or your shop's orders."
        )
    if left_out:
        notice = f"Only customers' payments and their refunds count. Left out: {left_out}."
        mapped = editing.with_notice(mapped, notice)
    sold = np.where(refund, same_id(mapped["order_id"], sale, of_order), -1)
    payee = column_named(mapped.table, ledger.payee)
    mapped = editing.with_cells(mapped, "email", refund & payee.filled, payee)
    mapped = editing.copied(mapped, PERSON_FIELDS, sold >= 0, sold)
    mapped = editing.with_cells(mapped, "order_id", refund, of_order)
    mapped = _with_shares_of_charges(mapped, amounts, sale, refund, sold)
    mapped = in_one_currency(mapped, sale | refund, entry == LedgerEntry.CONVERSION, reference)
    return editing.kept(mapped, sale | refund)


def _entries(mapped: Mapped, ledger: Ledger, amounts: Floats, reference: Column) -> Texts:
    kind, party, ids = mapped["type"], party_of(mapped), mapped["order_id"]
    said = kind.map(entry_of).at(slice(None))
    credit, debit = amounts > 0, amounts < 0
    somebody = party.filled & ~party.where(is_processor)
    impact = column_named(mapped.table, ledger.impact)
    memo = kind.where(lambda cell: key(cell) in ledger.memos)
    memo |= impact.where(lambda cell: key(cell) in ("", "memo")) & impact.filled.any()
    said[memo] = LedgerEntry.MEMO
    # What a customer pays may itself be called a fee.
    said[credit & somebody & (said == LedgerEntry.FEE) & ~kind.where(says_paid_back)] = (
        LedgerEntry.PAYMENT
    )

    vague = (said == LedgerEntry.UNKNOWN) | (said == LedgerEntry.PAYMENT)
    received = credit & (said == LedgerEntry.REFUND)
    if not (mapped.layout.signature or (debit & (said == LedgerEntry.REFUND)).any()):
        # Some files write a refund to a customer without a sign.
        bought = first_rows(groups(party.codes), credit & ~received) >= 0
        unsigned = received & somebody & bought[groups(party.codes)]
        received, debit, credit = received & ~unsigned, debit | unsigned, credit & ~unsigned
    received |= credit & (said == LedgerEntry.UNKNOWN) & (same_id(ids, debit, reference) >= 0)
    sale = (said == LedgerEntry.SALE) | (vague & somebody & (not ledger.only_named_sales))
    sale &= credit & ~received & ~party.where(is_processor)
    follows = same_id(ids, sale, reference.replaced(~reference.filled, ids)) >= 0
    known = somebody & (same_id(party, sale, party) >= 0) & (not mapped.layout.signature)
    refund = (said == LedgerEntry.REFUND) | ((said == LedgerEntry.UNKNOWN) & (follows | known))
    refund |= (said == LedgerEntry.SALE) & (follows | known) & (not mapped.layout.signature)

    plain = vague | (said == LedgerEntry.SALE) | (said == LedgerEntry.REFUND)
    said[plain | (debit & (said == LedgerEntry.OTHER))] = LedgerEntry.SPENDING
    said[plain & credit] = LedgerEntry.OTHER
    said[plain & ~credit & ~debit] = LedgerEntry.MEMO
    said[received], said[sale], said[refund & debit] = (
        LedgerEntry.RECEIVED,
        LedgerEntry.SALE,
        LedgerEntry.REFUND,
    )
    return said


def _cancel_disputes_won(entry: Texts, amounts: Floats, of_order: Column) -> None:
    """Money that was taken back and then returned was never refunded."""
    taken: dict[tuple[str, float], list[int]] = {}
    for row in np.flatnonzero((entry == LedgerEntry.REFUND) & of_order.filled).tolist():
        taken.setdefault((of_order.cell(row), -amounts[row]), []).append(row)
    for row in np.flatnonzero(entry == LedgerEntry.RECEIVED).tolist():
        if earlier := taken.get((of_order.cell(row), amounts[row])):
            entry[[row, earlier.pop()]] = LedgerEntry.WON_BACK


def _with_shares_of_charges(
    mapped: Mapped, amounts: Floats, sale: Flags, refund: Flags, sold: Ints
) -> Mapped:
    """A refund that lists no tax or shipping, or repeats its sale's, has its share of them."""
    charges = {field: np.abs(figures(mapped, field)) for field in CHARGE_FIELDS if field in mapped}
    if not charges or not mapped.layout.signature:
        return mapped
    order = groups(mapped["order_id"].codes)

    def of_sale(values: Floats) -> Floats:
        return np.where(sold >= 0, np.bincount(order, values * sale)[order], 0)

    listed = np.sum(list(charges.values()), axis=0)
    unknown = refund & ((listed == 0) | np.isclose(listed, of_sale(listed)))
    unknown |= refund & (listed > np.abs(amounts))
    share = (np.abs(amounts) / np.maximum(of_sale(amounts), 0.01)).clip(0, 1)
    for field, values in charges.items():
        mapped = editing.with_figures(mapped, field, unknown, of_sale(values) * share)
    return mapped
