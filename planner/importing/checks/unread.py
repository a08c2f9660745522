"""Columns of a spreadsheet that were left unread, and look as if they matter."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from planner.common.phrases import listed, quoted
from planner.importing.fields import give_column
from planner.importing.parsed import MAP, FileKind
from planner.importing.permissions.consent import is_no, is_yes
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import Contents
from planner.importing.recognition.header_words import is_unclear, meanings
from planner.importing.recognition.mapping import Mapped

_LOOKS = {
    "email": (cells.is_email, "e-mail addresses"),
    "phone": (cells.is_written_as_phone, "phone numbers"),
    "address": (cells.is_street, "streets"),
    "postcode": (cells.is_lettered_postcode, "postcodes"),
}
_OF_MONEY = {"discount", "tax", "shipping", "refund", "coupon", "subtotal", "net", "gross", "total"}
_NOT_THE_SALES = {"summary", "not_sales", "cost", "fee", "quantity", "rate"}
_MOST_SHOWN = _MOST_STATUSES = 6


class Concern(NamedTuple):
    text: str
    stops: bool = False
    """Whether it is too grave for a mere notice."""


def of_unread(mapped: Mapped, people: int) -> Iterator[Concern]:
    contents, settled = Contents(mapped.table), {*mapped.fields, *mapped.chosen}
    unread = [
        c.name for c in mapped.unused if c.filled.any() and c.name not in mapped.net.explained
    ]
    for field, (test, things) in _LOOKS.items():
        alike = [name for name in unread if contents.holds(name, test) and contents.varies(name)]
        if alike and field not in settled:
            unread.remove(alike[0])
            yield Concern(
                f"{quoted(alike[0])} holds {things}, which were not taken for the customers'. "
                f"If they are, {give_column(quoted(alike[0]), field)}."
            )
    selling = mapped.layout.kind is FileKind.ORDERS
    if selling and (names := _names_beside_row_numbers(mapped, contents, unread)):
        yield Concern(
            f"{quoted(mapped.fields['customer_id'])} is new on every row, so it may not be the "
            f"customer's. If {quoted(names)} is, {give_column(quoted(names), 'customer_id')}.",
            stops=True,
        )
    for name in list(filter(is_unclear, unread)):
        if "customer_id" not in settled and _may_be_ids(mapped, contents, name, people):
            settled.add("customer_id")
            yield Concern(
                f"{quoted(name)} may hold the customers' ids, which would make more of them. "
                f"If so, {give_column(quoted(name), 'customer_id')}.",
                stops=True,
            )
        elif selling and "status" not in settled and (states := _statuses(mapped, contents, name)):
            unread.remove(name)
            yield Concern(
                f"{quoted(name)} may be a status ({listed(states, _MOST_STATUSES)}), but every "
                f"order counts as a sale. If it is one, {give_column(quoted(name), 'status')}."
            )
    if puzzling := [quoted(name) for name in unread if _is_puzzling(mapped, contents, name)]:
        fate = "Not used" if selling else "Kept only as attributes"
        yield Concern(
            f"{fate}, though they may matter: {listed(puzzling, _MOST_SHOWN)}. "
            f"{MAP.set_to('FIELD=COLUMN')} says what a column holds."
        )


def _names_beside_row_numbers(mapped: Mapped, contents: Contents, unread: list[str]) -> str:
    column = mapped.fields.get("customer_id", "")
    if meanings(column) != {"id"} or "customer_id" in mapped.chosen or contents.recurs(column):
        return ""
    names = (c for c in unread if contents.holds(c, cells.is_full_name) and contents.recurs(c))
    return next(filter(contents.varies, filter(is_unclear, names)), "")


def _may_be_ids(mapped: Mapped, contents: Contents, name: str, people: int) -> bool:
    """It tells more people apart than the reading does."""
    if not contents.holds(name, cells.is_code):
        return False
    column = mapped.table.columns[name]
    ids = int((column.values != "").sum())
    if mapped.layout.kind is FileKind.CUSTOMERS:
        return people < ids == len(column)
    details = filter(None, map(mapped.fields.get, ("email", "name", "last_name", "phone")))
    steady = all(contents.follows(detail, name) == 1 for detail in details)
    return steady and contents.follows(mapped.fields["date"], name) < 0.5 and people < ids


def _statuses(mapped: Mapped, contents: Contents, name: str) -> list[str]:
    """A few words, one of them on most rows, that are neither a customer's nor a product's."""
    if not contents.holds(name, cells.is_words):
        return []
    counts = Counter(filter(None, contents[name].at(slice(None))))
    usual = max(counts.values(), default=0) / max(counts.total(), 1)
    if not 2 <= len(counts) <= _MOST_STATUSES or usual < 0.5:
        return []
    owners = filter(None, map(mapped.fields.get, ("email", "address", "product", "product_name")))
    steady = (contents.recurs(owner) and contents.follows(name, owner) == 1 for owner in owners)
    return [] if usual < 0.8 and any(steady) else [quoted(word) for word, _ in counts.most_common()]


def _is_puzzling(mapped: Mapped, contents: Contents, name: str) -> bool:
    """Money that may change the sales, or what may be a missing part of a name or an address."""
    if all(is_yes(cell) or is_no(cell) or not cell.strip("0.,") for cell in contents[name].values):
        return False
    if contents.holds(name, cells.is_figure) and contents.share(name, cells.has_cents):
        said = meanings(name)
        of_sales = bool(said & _OF_MONEY) and not said & _NOT_THE_SALES
        return mapped.layout.kind is FileKind.ORDERS and (is_unclear(name) or of_sales)
    if not is_unclear(name) or contents.distinct(name) < 2:
        return False
    parts = sum(field in mapped for field in ("first_name", "last_name"))
    reachable = any(field in mapped for field in ("address", "email", "phone"))
    nameless = "name" not in mapped and parts < 2 and (parts or reachable)
    partly = "address" in mapped and not ("postcode" in mapped and "city" in mapped)
    return bool(
        ((partly or nameless) and contents.holds(name, cells.is_words))
        or (partly and contents.holds(name, cells.is_postcode))
        or ("address" not in mapped and contents.holds(name, cells.is_numbered_line))
        or ("phone" not in mapped and contents.holds(name, cells.is_phone))
    )
