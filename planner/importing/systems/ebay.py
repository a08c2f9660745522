"""eBay's transaction report, which is a ledger, and its orders report."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.domain.channel import EVERY_CHANNEL, Answer
from planner.importing.fields import MONEY_FIELDS
from planner.importing.formats.column import Column, first_rows, groups
from planner.importing.parsed import FileKind
from planner.importing.recognition import editing
from planner.importing.recognition.editing import column_named, figures
from planner.importing.recognition.layout import Layout, Ledger, Signature, columns, names

if TYPE_CHECKING:
    from planner.importing.recognition.mapping import Mapped

_SUBTOTAL = "item subtotal, zwischensumme artikel"
_GROSS = "gross transaction amount, transaktionsbetrag (inkl. kosten)"
_RECORD = "sales record number, verkaufsprotokollnummer"
_BUYER = "buyer username, user id, nutzername des käufers, nutzername"
_PRICE = "sold for, sale price, verkauft für, verkaufspreis"
_ITEM = names("item id, item number, item title, artikelnummer, artikelnr., angebotstitel")
_SHARED = columns(
    customer_id=_BUYER,
    name="buyer name, buyer full name, name des käufers",
    product="custom label, bestandseinheit",
    product_name="item title, angebotstitel, artikelbezeichnung",
    quantity="quantity, anzahl, stückzahl",
    shipping="shipping and handling, postage and packaging, postage and handling, "
    "verpackung und versand",
)
_SHIPPED_TO = columns(
    name="ship to name, post to name, name des empfängers",
    address="ship to address 1, post to address 1, adresse 1 des empfängers",
    address2="ship to address 2, post to address 2, adresse 2 des empfängers",
    city="ship to city, post to city, versand nach - ort",
    state="ship to state, ship to province/region/state, post to county, post to state, "
    "post to province/region/state",
    postcode="ship to zip, post to postcode, post to postal code, post to zip, versand nach - plz",
    country="ship to country, post to country, versand nach - land",
)


def _without_dashes(mapped: Mapped) -> Mapped:
    cells = {
        name: column.map(lambda cell: "" if cell == "--" else cell)
        for name, column in mapped.table.columns.items()
    }
    return replace(mapped, table=replace(mapped.table, columns=cells))


def _summaries(mapped: Mapped, document: Ints) -> tuple[Flags, Ints]:
    """An order of several items has a row that sums them. Those rows, and each item's, or -1."""
    item = np.logical_or.reduce([column_named(mapped.table, (name,)).filled for name in _ITEM])
    item &= mapped["order_id"].filled
    summary = ~item & (first_rows(document, item) >= 0)[document]
    return summary, np.where(item, first_rows(document, summary)[document], -1)


def _with_summarys_details(mapped: Mapped, summary: Ints) -> Mapped:
    """The table's other columns too, since the shipping address is read from those."""
    own = {mapped.fields.get(field) for field in (*MONEY_FIELDS, "unit_price", "quantity")}
    rows = np.arange(len(summary))
    cells = {
        name: column
        if name in own
        else column.take(np.where((summary >= 0) & ~column.filled, summary, rows))
        for name, column in mapped.table.columns.items()
    }
    return replace(mapped, table=replace(mapped.table, columns=cells))


def _transactions(mapped: Mapped) -> Mapped:
    """Each item's row gets its gross amount, which eBay gives only for the whole order."""
    mapped = _without_dashes(mapped)
    goods = editing.numbers(mapped, column_named(mapped.table, names(_SUBTOTAL)))
    mapped = editing.with_decimal(mapped, goods.mark)
    document = groups(*(mapped[field].codes for field in ("order_id", "type", "date")))
    is_summary, summary = _summaries(mapped, document)
    field = mapped.amount_field
    itemised = ~is_summary & ~mapped[field].filled & ~np.isnan(goods.values)
    is_summary &= (first_rows(document, itemised) >= 0)[document]
    gross = goods.values + figures(mapped, "shipping")
    on_top = np.isclose(figures(mapped, field), gross)
    mapped = editing.with_cells(mapped, "tax", on_top, Column.blank(len(gross)))
    mapped = _with_summarys_details(mapped, np.where(itemised, summary, -1))
    mapped = editing.with_figures(mapped, field, itemised, gross + figures(mapped, "tax"))
    net = column_named(mapped.table, names("net amount, betrag abzügl. kosten"))
    mapped = editing.with_cells(mapped, field, ~mapped[field].filled, net)
    return editing.kept(mapped, ~is_summary)


def _orders(mapped: Mapped) -> Mapped:
    mapped = _without_dashes(mapped)
    record = column_named(mapped.table, names(_RECORD))
    mapped = editing.with_cells(mapped, "order_id", ~mapped["order_id"].filled, record)
    order = groups(mapped["order_id"].codes)
    is_summary, summary = _summaries(mapped, order)
    first = first_rows(order, summary >= 0)[order] == np.arange(len(order))
    for field in ("paid", "tax", "shipping"):
        on_summary = (summary >= 0) & mapped[field].filled[summary]
        mapped = editing.copied(mapped, [field], on_summary & first, summary)
        mapped = editing.with_cells(mapped, field, on_summary & ~first, Column.blank(len(order)))
    return editing.kept(_with_summarys_details(mapped, summary), ~is_summary)


_TRANSACTIONS = Layout(
    "ebay",
    "an eBay transaction report",
    FileKind.ORDERS,
    {
        **{field: _SHIPPED_TO[field] for field in ("city", "state", "postcode", "country")},
        **_SHARED,
        **columns(
            order_id="order number, bestellnummer",
            date="transaction creation date, transaction date, datum der transaktionserstellung",
            type="type, typ",
            line_total=_GROSS,
            tax="seller collected tax, vom verkäufer eingezogene steuer",
            currency="transaction currency, transaktionswährung",
        ),
    },
    Signature(one_of_each=(names(_GROSS), names("order number, bestellnummer"))),
    guests_by_name=True,
    ledger=Ledger(memos=names("charge, belastung")),
    prepare=_transactions,
    with_charges=names("gross transaction amount, transaktionsbetrag"),
    says=(EVERY_CHANNEL, Answer.NONE),
    notice="eBay's policy bars marketing to its buyers without their consent, so they are left "
    "out of mailings until they give it.",
)

_ORDERS = replace(
    _TRANSACTIONS,
    system="an eBay orders report",
    columns={
        **_SHARED,
        **columns(
            order_id=f"order number, bestellnummer, {_RECORD}",
            date="sale date, verkauft am, verkaufsdatum",
            unit_price=_PRICE,
            paid="total price, gesamtbetrag, gesamtpreis",
            tax="ebay collected tax, seller collected tax, von ebay eingezogene steuer",
            email="buyer email, e-mail des käufers",
            phone="buyer phone number, ship to phone, post to phone",
            address="buyer address 1, adresse 1 des käufers, käuferadresse 1",
            address2="buyer address 2, adresse 2 des käufers, käuferadresse 2",
            city="buyer city, buyer town/city, wohnort des käufers, ort des käufers",
            state="buyer state, buyer county, bundesland des käufers",
            postcode="buyer zip, buyer postcode, buyer postal code, plz des käufers, plz",
            country="buyer country, land des käufers",
        ),
    },
    signature=Signature(one_of_each=(names(f"{_RECORD}, buyer username"), names(_PRICE))),
    delivery=_SHIPPED_TO,
    ledger=None,
    prepare=_orders,
    paid_on=names("paid on date, zahlungsdatum"),
    notice=f"{_TRANSACTIONS.notice} This report shows no refunds; the transaction report does.",
)

LAYOUTS = (_TRANSACTIONS, _ORDERS)
