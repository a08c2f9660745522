"""Telling what a table holds."""

import re
from dataclasses import replace

from planner.common.errors import FileError
from planner.importing import plain
from planner.importing.date_spelling import is_date
from planner.importing.fields import MONEY_FIELDS, ORDER_FIELDS
from planner.importing.identity import email_address
from planner.importing.layout import Layout, key
from planner.importing.mapping import (
    Mapped,
    field_name,
    is_column_name,
    map_columns,
    require_fields,
)
from planner.importing.numbers import is_number
from planner.importing.parsed import Kind, ReadOptions
from planner.importing.status import is_status
from planner.importing.table import Table, quoted

_SUMMARY = re.compile(
    r"(last|first|latest)(order|purchase|visit|seen)|totalspen[dt]|lifetime|^ltv$|^(total)?orders$"
    r"|orders?count|(numberof|num|noof)(orders|purchases)|letzte(r|s)?(bestellung|kauf)"
    r"|dernierecommande|ultim[oa](pedido|compra|ordine)|^may(e?mail)$"
)
_CENTS = re.compile(r"\d[.,]\d\d?(\D|$)")


def recognise(table: Table, options: ReadOptions) -> Mapped:
    _require_header(table)
    mapped = map_columns(table, _layout(table, options), options.mapping)
    require_fields(mapped)
    if "date" in mapped and "status" not in mapped and mapped["state"].share(is_status) > 0.5:
        wanted = {"status": mapped.fields["state"], **options.mapping}
        mapped = map_columns(table, mapped.layout, wanted)
    # A sum of money that spans rows is still one sum.
    money = {mapped.fields.get(field) for field in MONEY_FIELDS}
    return replace(mapped, table=table.unmerged(set(table.header) - money))


def _require_header(table: Table) -> None:
    """Mapping the cells of a first row of data as if they were names would lose that row."""
    data = [name for name in table.header if is_date(name) or email_address(name)]
    if data and not any(map(is_column_name, table.header)):
        raise FileError(
            f"{table.name} has no row of column names: it starts with {quoted(data[0])}. "
            "Add one, such as customer_id,date,amount."
        )


def _layout(table: Table, options: ReadOptions) -> Layout:
    for layout in plain.LAYOUTS:
        if layout.fits(table.header) and options.kind in (None, layout.kind):
            return layout
    if options.kind:
        return plain.ORDERS if options.kind is Kind.ORDERS else plain.CUSTOMERS
    if any(column and field_name(f) in ORDER_FIELDS for f, column in options.mapping.items()):
        return plain.ORDERS
    as_orders = map_columns(table, plain.ORDERS, options.mapping)
    return plain.ORDERS if _holds_orders(as_orders) else plain.CUSTOMERS


def _holds_orders(mapped: Mapped) -> bool:
    """In doubt it does: orders that lack a column are refused, while any table passes as people."""
    priced = bool(mapped.amount_field) or "unit_price" in mapped
    created = key(mapped.fields.get("date", "")) in plain.CREATED
    dated = "date" in mapped and not created
    numbered = "order_id" in mapped and key(mapped.fields["order_id"]) != "id"
    if numbered or (priced and dated):
        return True
    if any(_SUMMARY.search(key(name)) for name in mapped.table.header):
        return False
    if priced or "quantity" in mapped:
        return True
    figures = [column for column in mapped.unused if column.share(is_number) > 0.8]
    who = mapped["customer_id" if "customer_id" in mapped else "email"]
    repeats = who.filled.sum() > 1.2 * len(who.values)
    personal = any(field in mapped for field in ("name", "last_name", "address"))
    if dated:
        return bool(figures) or repeats or not (personal or mapped.permissions)
    if not created and not any(column.share(is_date) > 0.8 for column in mapped.unused):
        return False
    money = any(column.share(_CENTS.search) > 0.3 for column in figures)
    bare = not (personal or mapped.permissions)
    return bool((figures and repeats) or (money and (created or bare)))
