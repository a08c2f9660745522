"""Reading the columns that no known name has claimed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from planner.common.phrases import listed, quoted
from planner.domain.person import ADDRESS_FIELDS
from planner.importing.fields import AMOUNT_FIELDS, LABELS
from planner.importing.parsed import MAP
from planner.importing.recognition import by_contents, by_words
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import Contents
from planner.importing.recognition.header_words import UNKNOWN, meanings
from planner.importing.values.date_spelling import is_date

_DELIVERED_TO = (*ADDRESS_FIELDS, "name", "first_name", "last_name")


@dataclass
class Guess:
    fields: dict[str, str]
    notices: list[str] = field(default_factory=list)


def guess(
    contents: Contents,
    named: Mapping[str, str],
    spare: Collection[str],
    open_fields: Collection[str],
) -> Guess:
    """`named` fields were matched by name. Any that is `open` may be given, or given anew."""
    fields = {f: c for f, c in named.items() if f not in open_fields or not _belied(contents, f, c)}

    def free() -> list[str]:
        return [column for column in spare if column not in fields.values()]

    def wanted() -> set[str]:
        return set(open_fields) - fields.keys()

    # A billing address under an unknown name goes before a shipping address under a known one.
    shipped = {
        f: fields.pop(f)
        for f in _DELIVERED_TO
        if f in open_fields and by_words.is_for_delivery(fields.get(f, ""))
    }
    fields |= by_words.match(contents, fields, free(), wanted())
    if by_words.is_for_delivery(fields.get("address", "")) or "address" not in fields:
        fields |= {f: c for f, c in shipped.items() if f in wanted() and c in free()}
    if "amount" in wanted() and fields.keys().isdisjoint(AMOUNT_FIELDS):
        for column in by_words.amounts(contents, free())[:1]:
            if "unit_price" not in fields or UNKNOWN not in meanings(column):
                fields["amount"] = column
    if _is_the_rows_own(contents, fields, named) and "customer_id" in open_fields:
        spare = [column for column in spare if column != fields["customer_id"]]
        del fields["customer_id"]
    if "date" in fields and "date" in open_fields:
        fields["date"] = _fullest_date(contents, fields, free())
    seen = by_contents.match(contents, fields, free(), wanted())
    told = [f"{quoted(column)} as {LABELS[f].lower()}" for f, column in seen.items()]
    notice = f"Going by the cells, the import reads {listed(told, 12)}. {MAP} changes that."
    return Guess(fields | seen, [notice] * bool(told))


def _belied(contents: Contents, field: str, column: str) -> bool:
    """“Address” or “Contact” may hold e-mail addresses, and “Mobile” a yes or a no."""
    if not contents.table.columns[column].filled.any():
        return field in ("email", "phone", "address", "postcode")
    if field in ("address", "name", "phone"):
        flags = field == "phone" and contents.holds(column, cells.is_words)
        return flags or contents.holds(column, cells.is_email)
    return field == "email" and contents.holds(column, cells.is_written_as_phone)


def _is_the_rows_own(
    contents: Contents, fields: Mapping[str, str], named: Mapping[str, str]
) -> bool:
    """An “id” or “Attendee no.” that is new on every row, while the e-mail addresses recur."""
    column = fields.get("customer_id", "")
    if not column or "email" not in fields or "date" not in fields:
        return False
    unsure = "customer_id" not in named or "customer" not in meanings(column)
    return unsure and not contents.recurs(column) and contents.recurs(fields["email"])


def _fullest_date(contents: Contents, fields: Mapping[str, str], free: Collection[str]) -> str:
    """The day of payment is blank for as long as an order is unpaid."""
    date = fields["date"]
    if "payment" not in meanings(date):
        return date
    for column in free:
        placed = meanings(column) & {"created", "order"} and "not_order_day" not in meanings(column)
        fuller = contents[column].filled.sum() > contents[date].filled.sum()
        if placed and fuller and "date" in meanings(column) and contents.holds(column, is_date):
            return column
    return date
