"""From the rows that a file has to those that can be sales or refunds."""

from dataclasses import replace

from planner.common.errors import FileError
from planner.importing.ledgers.cashbook import without_expenses
from planner.importing.ledgers.documents import holds_documents, sales_documents
from planner.importing.ledgers.payments import customers_payments
from planner.importing.ledgers.spotting import as_ledger
from planner.importing.parsed import FileKind, ReadOptions
from planner.importing.recognition.editing import with_decimal
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped


def sifted(mapped: Mapped, options: ReadOptions) -> Mapped:
    layout = mapped.layout
    if layout.refusal or layout.kind is FileKind.OPT_OUTS or not len(mapped.table):
        return mapped
    if layout.ledger and layout.kind is FileKind.CUSTOMERS:
        raise FileError(
            f"{mapped.table.name} is a ledger, which names suppliers as well as customers. "
            "Import it as orders: that brings in its buyers alone."
        )
    layout = replace(layout, unpaid=(*layout.unpaid, *filter(None, map(key, options.no_sale))))
    mapped = with_decimal(replace(mapped, layout=layout), options.decimal)
    if layout.prepare:
        mapped = layout.prepare(mapped)
    if layout.kind is not FileKind.ORDERS or "date" not in mapped:
        return mapped
    if not layout.signature:
        mapped = as_ledger(mapped)
    if holds_documents(mapped):
        mapped = sales_documents(mapped)
    if not layout.signature:
        mapped = without_expenses(mapped)
    if mapped.layout.ledger and mapped.amount_field:
        return customers_payments(mapped, mapped.layout.ledger)
    return mapped
