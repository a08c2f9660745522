"""Column names whose meaning depends on the other columns, or on their own cells."""

import re
from collections.abc import Collection, Mapping

from planner.importing.fields import IDENTIFYING_FIELDS
from planner.importing.formats.column import Column, groups, varies
from planner.importing.formats.table import Table
from planner.importing.recognition import plain
from planner.importing.recognition.layout import key, names

_A_NAME = re.compile(r"[^\d@]+ [^\d@]+")


def in_context(table: Table, matched: Mapping[str, str], chosen: Collection[str]) -> dict[str, str]:
    """The matched fields, corrected. Those that the user has `chosen` are left alone."""
    fields = dict(matched)
    unused = {key(name): name for name in table.header if name not in matched.values()}

    def called(field: str, listed: str) -> bool:
        return key(fields.get(field, "")) in names(listed)

    def give(field: str, column: str) -> None:
        if field not in fields and field not in chosen:
            fields[field] = column

    def move(source: str, target: str) -> None:
        if target not in fields and source not in chosen and target not in chosen:
            fields[target] = fields.pop(source)

    if "id" in unused and "date" in fields:
        give(_meaning_of_id(table, unused["id"], fields), unused["id"])
    if "first_name" in fields and called("name", "name, nom, naam"):
        move("name", "last_name")
    if "last_name" in fields and called("name", "name"):
        move("name", "first_name")
    if "last_name" not in fields and called("first_name", "nombre, nome"):
        move("first_name", "name")
    for word in plain.NAME_OR_ID:
        if word in unused and _holds_names(table.columns[unused[word]]):
            give("name", unused[word])
    customer = fields.get("customer_id", "")
    if key(customer) in plain.NAME_OR_ID and _holds_names(table.columns[customer]):
        move("customer_id", "name")
    stray_flat = _for_delivery(fields.get("address2", "")) and "address2" not in chosen
    if stray_flat and not _for_delivery(fields.get("address", "")):
        del fields["address2"]
    if key(fields.get("amount", "")) in plain.NET:
        for word in names("grand total, order total, total paid, total"):
            if word in unused:
                give("paid", unused[word])
    return fields


def _for_delivery(column: str) -> bool:
    return key(column).startswith(("ship", "delivery"))


def _meaning_of_id(table: Table, name: str, fields: Mapping[str, str]) -> str:
    """An order's id keeps to one date; a customer's recurs."""
    ids, dates = table.columns[name], table.columns[fields["date"]]
    recurs = varies(groups(ids.codes), dates.codes, ids.filled & dates.filled).any()
    identified = any(field in fields for field in IDENTIFYING_FIELDS)
    return "order_id" if identified and not recurs else "customer_id"


def _holds_names(column: Column) -> bool:
    return column.share(_A_NAME.fullmatch) > 0.5
