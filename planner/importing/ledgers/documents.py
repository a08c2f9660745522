"""Books of account, where an invoice is the sale and its estimate and payment are not."""

from dataclasses import replace

from planner.common.errors import FileError
from planner.importing.formats.table import quoted
from planner.importing.recognition import editing
from planner.importing.recognition.layout import key, names
from planner.importing.recognition.mapping import Mapped

_INVOICES = names(
    "invoice, sales invoice, tax invoice, sales receipt, receivable invoice, rechnung, "
    "ausgangsrechnung, facture, factura, fattura, factuur, verkoopfactuur, fatura, faktura"
)
_SURELY_OTHERS = names(
    "payment, payments, customer payment, receive payment, payment received, invoice payment, "
    "receivable payment, customer receipt, estimate, quote, quotation, pro forma, "
    "pro forma invoice, sales order, purchase order, bill, expense, journal, journal entry, "
    "general journal, zahlung, zahlungseingang, angebot, lieferschein, auftragsbestätigung, "
    "paiement, règlement, devis, bon de livraison, pago, cobro, presupuesto, albarán, pagamento, "
    "incasso, preventivo, betaling, offerte, orçamento"
)
# Beside an invoice and nothing else, these may be ways to pay.
_OTHERS = _SURELY_OTHERS + names(
    "deposit, transfer, check, cheque, cash expense, credit card expense, credit card charge, "
    "credit card credit, credit card payment, bill payment, bill payment (check), "
    "bill payment (cheque), bill payment (credit card), bill pmt -check, bill pmt -ccard, "
    "vendor credit, supplier credit, credit, item receipt, paycheck, payroll check, "
    "liability check, tax payment, sales tax payment, sales tax adjustment, statement, charge, "
    "delayed charge, delayed credit, time charge, time activity, billable expense charge, "
    "inventory qty adjust, inventory adjust, inventory starting value, opening balance"
)
_BOTH_SIDES = ("accountsreceivable", "undepositedfunds", "debtors")


def holds_documents(mapped: Mapped) -> bool:
    if mapped.layout.signature:
        return mapped.layout.invoices and bool(mapped.amount_field)
    kinds = set(map(key, mapped["type"].values[:200]))
    mixed = not (kinds.isdisjoint(_INVOICES) or kinds.isdisjoint(_SURELY_OTHERS))
    return mixed and bool(mapped.amount_field)


def sales_documents(mapped: Mapped) -> Mapped:
    table, kind = mapped.table, mapped["type"]
    for field in ("product", "product_name", "category"):
        if (
            twice := mapped[field].where(
                lambda c: key(c).lstrip("0123456789").startswith(_BOTH_SIDES)
            )
        ).any():
            raise FileError(
                f"{table.name} lists its rows by account, such as "
                f"{quoted(mapped[field].cell(int(twice.argmax())))}, so each sale is in it more "
                "than once. Export the sales by customer."
            )
    amounts = editing.numbers(mapped, mapped[mapped.amount_field])
    other = kind.where(lambda cell: key(cell) in _OTHERS)
    reasons = kind.map(quoted).only(other)
    left_out = editing.sums(mapped, reasons, amounts)
    if other.all():
        raise FileError(
            f"{table.name} has no invoice or sales receipt, only {left_out}. "
            "Export the sales by customer."
        )
    if left_out:
        notice = f"Invoices, receipts and their credits count. Left out: {left_out}."
        mapped = editing.with_notice(mapped, notice)
    mapped = replace(mapped, layout=replace(mapped.layout, invoices=True))
    return editing.kept(editing.with_decimal(mapped, amounts.mark), ~other)
