"""Matching the columns that are left by the words of their names, where their cells agree."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from planner.domain.person import ADDRESS_FIELDS
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import Contents, Test
from planner.importing.recognition.header_words import UNKNOWN, meanings
from planner.importing.sales.status_words import is_status
from planner.importing.values.currency import currency_of
from planner.importing.values.date_spelling import is_date


class _Rule(NamedTuple):
    field: str
    needs: str
    """Alternatives with commas between them, best first. Each is all of its meanings."""
    allows: str
    """What else the name may say. Any further meaning makes it another thing."""
    test: Test | None = None


_WHOSE = f"customer billing delivery shipping order second 2 {UNKNOWN}"
_PLACE = f"{_WHOSE} street name id line"
_NAMED = "customer billing delivery shipping"
_MONEY = f"order payment product line amount total price customer first {UNKNOWN}"
_ANY_TEXT = f"product line order {UNKNOWN}"


def _may_be_id(cell: str) -> bool:
    """Also as a spreadsheet has spoilt it, which the reading then undoes or refuses."""
    return cells.is_id(cell.removesuffix(".0")) or "E+" in cell


_RULES = (
    _Rule("email", "email", f"{_WHOSE} id company", cells.is_email),
    _Rule("phone", "phone", f"{_WHOSE} id company date", cells.is_phone),
    _Rule("first_name", "first_name, first name", f"{_WHOSE} name first", cells.is_text),
    _Rule("last_name", "last_name, last name", f"{_WHOSE} name", cells.is_text),
    _Rule("first_name", "first customer", _NAMED, cells.is_words),
    _Rule("last_name", "last customer", _NAMED, cells.is_words),
    _Rule("company", "company", f"{_NAMED} name", cells.is_text),
    _Rule("name", "name customer, name billing, name", _NAMED, cells.is_text),
    _Rule("name", "customer", "", cells.is_full_name),
    _Rule("postcode", "postcode", _PLACE, lambda cell: len(cell) <= 11),
    _Rule("city", "city", _PLACE, cells.is_text),
    _Rule("state", "state", f"{_NAMED} street id name", cells.is_words),
    _Rule("country", "country", f"{_NAMED} street id name state", cells.is_words),
    _Rule("house_number", "house, street id", f"{_NAMED} id street", cells.is_id),
    _Rule("address2", "flat, street 2", f"{_NAMED} street line id unit"),
    _Rule("address", "street", f"{_NAMED} order line name id house {UNKNOWN}", cells.is_text),
    _Rule("customer_id", "customer id", "", _may_be_id),
    _Rule("customer_id", "customer", "", cells.is_code),
    _Rule("order_id", "order id, order", "amount", _may_be_id),
    _Rule(
        "date", "date order, date created", f"payment amount created {UNKNOWN}", cells.may_be_date
    ),
    _Rule(
        "date",
        "date payment, order, created, date",
        "order amount",
        cells.is_written_date,
    ),
    _Rule("currency", "currency", "order payment id", currency_of),
    _Rule("payment_status", "status payment, state payment", "order", cells.is_text),
    _Rule("status", "status order, state order", "amount", cells.is_text),
    _Rule("cancelled", "cancelled", "order date", None),
    _Rule("code", "coupon id, discount id, coupon", "order name discount", cells.is_text),
    _Rule("refunded", "refund", _MONEY, cells.is_figure),
    _Rule("discount", "discount, coupon amount", f"{_MONEY} coupon rate", cells.is_figure),
    _Rule("tax", "tax", _MONEY, cells.is_figure),
    _Rule("shipping", "shipping", f"{_MONEY} delivery fee cost net", cells.is_figure),
    _Rule("tip", "tip", _MONEY, cells.is_figure),
    _Rule("quantity", "quantity, unit, product id", f"{_ANY_TEXT} total", None),
    _Rule(
        "unit_price", "price unit, price product, price", f"{_ANY_TEXT} amount net", cells.is_figure
    ),
    _Rule("product", "product id", "line", cells.is_id),
    _Rule(
        "product_name", "product name, product description, product", "line order", cells.is_text
    ),
    _Rule("category", "category", f"{_ANY_TEXT} name", cells.is_text),
)
_SALES = {"amount", "total", "subtotal", "net", "gross", "payment"}
_OF_SALES = {*_MONEY.split(), *_SALES, "with", "without", "before", "after", "2"}
_CHARGES = {"tax", "shipping", "delivery", "discount", "tip"}
AMOUNT_NAMES = ("netsales", "subtotal", "linetotal", "amount", "ordertotal", "total", "grosssales")
"""The names in `plain` that an amount can be read as, best first."""


def match(
    contents: Contents, fields: Mapping[str, str], free: Collection[str], wanted: Collection[str]
) -> dict[str, str]:
    """Columns for the `wanted` fields, beside those that `fields` has."""
    found: dict[str, str] = {}
    left = list(free)
    # The street goes first, since the other parts must be of the same address.
    for rule in sorted(_RULES, key=lambda rule: rule.field != "address"):
        if rule.field not in wanted or rule.field in found:
            continue
        known = {**fields, **found}
        ranked = [c for c in _ranked(contents, rule, left) if _fits(contents, rule, c, known)]
        if ranked:
            found[rule.field] = ranked[0]
            left.remove(ranked[0])
    return found


def amount_name(column: str) -> str:
    """Which of `AMOUNT_NAMES` its words come to, or "" if it is no amount of a sale."""
    said = meanings(column)
    if said >= {"line", "price"} and "product" not in said:
        said |= {"amount"}
    qualified = said & {"with", "without", "before", "after"}
    if not (said & _SALES or said == {"order"}) or said - _OF_SALES - (
        _CHARGES if qualified else set()
    ):
        return ""
    if qualified and "discount" in said:
        return "grosssales" if said & {"before", "without"} else "netsales"
    if said & {"without", "before", "net"}:
        return "netsales"
    if "subtotal" in said:
        return "subtotal"
    if "line" in said and not qualified:
        return "linetotal"
    if "product" in said and not qualified:  # One line's, or all of an order's.
        return "netsales"
    if "gross" in said and "amount" in said and "sales" in column.casefold():
        return "grosssales"
    if qualified or said & {"total", "gross", "payment"}:
        return "ordertotal" if "order" in said else "total"
    return "amount"


def amounts(contents: Contents, free: Collection[str]) -> list[str]:
    """The columns that may be a sale's amount, best first."""
    named = [c for c in free if amount_name(c) and contents.holds(c, cells.is_figure)]
    named = [c for c in named if meanings(c) != {"order"} or contents.share(c, cells.has_cents)]
    return sorted(named, key=lambda c: (UNKNOWN in meanings(c), AMOUNT_NAMES.index(amount_name(c))))


def is_for_delivery(column: str) -> bool:
    return "delivery" in meanings(column)


def _ranked(contents: Contents, rule: _Rule, columns: Collection[str]) -> Iterator[str]:
    ranks = []
    for column in columns:
        said = meanings(column)
        for place, needs in enumerate(map(str.split, rule.needs.split(","))):
            if said.issuperset(needs) and said.issubset({*needs, *rule.allows.split()}):
                lesser = len(said & {"delivery", "second", "2", "company"} - set(needs))
                ranks.append((lesser, UNKNOWN in said, place, column))
                break
    for *_, column in sorted(ranks, key=lambda rank: rank[:3]):
        if contents.table.columns[column].filled.any() and (
            rule.test is None or contents.holds(column, rule.test)
        ):
            yield column


def _fits(contents: Contents, rule: _Rule, column: str, fields: Mapping[str, str]) -> bool:
    """What a name's words leave open, the other columns settle."""
    field, said = rule.field, meanings(column)
    if field in (*ADDRESS_FIELDS, "house_number") and "address" in fields:
        same_address = is_for_delivery(column) == is_for_delivery(fields["address"])
        return same_address and not (field == "state" and contents.share(column, is_status))
    if field == "address":
        return UNKNOWN not in said or contents.share(column, cells.is_numbered_line) > 0.5
    if field in ("email", "phone"):  # The shop's own is the same on every row.
        return UNKNOWN not in said or contents.varies(column)
    if field == "name":
        return not {"first_name", "last_name"} <= fields.keys()
    if field == "quantity":
        whole = said == {"unit"} and not contents.share(column, cells.has_cents)
        counted = whole or "quantity" in said or "items" in column.casefold()
        return counted and contents.holds(column, cells.is_figure)
    if field == "order_id":
        return "id" in said or not ("amount" in said or contents.share(column, is_date))
    if field == "unit_price":
        return "line" not in said or "product" in said or "unit" in said
    if field == "cancelled":
        return not contents.share(column, cells.has_cents)
    return True
