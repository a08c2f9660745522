"""Whose row is whose: by id, by e-mail address, or else by name, home and phone."""

import hashlib
from dataclasses import replace
from functools import cached_property

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.common.phrases import quoted
from planner.domain.matching.keys import phone_key
from planner.domain.matching.placeholders import MANY_NAMES, is_placeholder, is_stock_address
from planner.domain.person import DERIVED
from planner.importing.fields import OWN_NAME_FIELDS
from planner.importing.formats.column import Column, agreed, first_rows, groups
from planner.importing.parsed import FileKind
from planner.importing.people.identity import (
    NO_ENTRY,
    Identities,
    email_address,
    postcode_as_text,
    read_ids,
)
from planner.importing.recognition import plain
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped

_HOME_FIELDS = ("address", "house_number", "address2", "postcode", "city")


def identify(mapped: Mapped, placeholders: frozenset[str]) -> Identities:
    """`placeholders` are those that earlier files have shown."""
    nobody = frozenset(mapped.layout.nobody)
    ids = read_ids(mapped, "customer_id").map(lambda cell: "" if _word(cell) in nobody else cell)
    blank, as_email = Column.blank(len(ids)), ids.map(email_address)
    email = _emails(mapped).replaced(as_email.filled, as_email)
    found, details = (
        Identities(ids.replaced(as_email.filled, blank), email, blank, ()),
        _Details(mapped),
    )
    if not mapped.guessed.isdisjoint(("customer_id", "email")):
        found = replace(found, former=Column.combined(_ref_by_name, details.name, details.home))
    return _without_placeholders(mapped, _by_details(mapped, found, details), details, placeholders)


class _Details:
    """Only the first of an order's lines may name its buyer, or give all of their details."""

    def __init__(self, mapped: Mapped) -> None:
        self._mapped = mapped

    @cached_property
    def order(self) -> Ints:
        """Numbers each run of lines. Receipt numbers start again, so another day is another run."""
        number, date = self._mapped["order_id"], self._mapped["date"]
        starts = (np.diff(number.codes, prepend=-1) != 0) | ~number.filled
        dated = np.flatnonzero(date.filled)
        starts[dated[1:]] |= np.diff(date.codes[dated]) != 0
        return np.asarray(np.cumsum(starts & ~self._mapped.continues) - 1)

    @cached_property
    def name(self) -> Column:
        """Each in the spelling that the file first gives it."""
        layout, spelled = self._mapped.layout, dict[str, str]()
        nobody = {*layout.nobody, *plain.ORDERS.nobody * (layout.kind is FileKind.ORDERS)}

        def name(full: str, first: str, last: str, company: str) -> str:
            tidy = " ".join((full or f"{first} {last}".strip() or company).split())
            if tidy.lower() in NO_ENTRY or _word(tidy) in nobody:
                return ""
            return spelled.setdefault(tidy.casefold(), tidy)

        parts = (self._mapped[field] for field in (*OWN_NAME_FIELDS, "company"))
        return agreed(Column.combined(name, *parts), self.order)

    @cached_property
    def home(self) -> Column:
        parts = (self._mapped[field] for field in _HOME_FIELDS)
        return agreed(Column.combined(_home, *parts), self.order)

    def phone(self, rows: Flags) -> Column:
        return agreed(self._mapped["phone"], self.order).only(rows).map(phone_key)


def _by_details(mapped: Mapped, found: Identities, details: _Details) -> Identities:
    """Only a sale with nobody's details is a walk-in."""
    layout, ref, email = mapped.layout, found.ref, found.email
    unknown = ~ref.filled & ~email.filled
    described = (mapped[field].filled for field in (*OWN_NAME_FIELDS, "company", "phone"))
    if not any((unknown & rows).any() for rows in described):
        return found
    by_name = _goes_by_name(mapped, found)
    name, home = details.name, details.home
    namesakes = groups(
        name.map(str.casefold).codes, np.where(name.filled, -1, np.arange(len(name)))
    )
    if by_name:
        email = agreed(email, namesakes)
        home = agreed(home, namesakes) if layout.kind is FileKind.ORDERS else home
        unknown = ~email.filled & ~ref.filled
    else:
        unknown &= (first_rows(details.order, ~unknown) < 0)[details.order]
    housed = unknown & name.filled & home.filled
    phone = details.phone(unknown & ~housed)
    for rows, detail in ((housed, home), (phone.filled, phone)):
        ref = ref.replaced(rows, Column.combined(_derived_ref, name.only(rows), detail.only(rows)))
    named = unknown & ~ref.filled & name.filled & (by_name or layout.kind is FileKind.ORDERS)
    if not layout.signature:
        # In a hand-kept sheet, the details are often typed only the first time.
        ref, email = (column.replaced(named, agreed(column, namesakes)) for column in (ref, email))
        named &= ~email.filled & ~ref.filled
    notices = {
        "Customers with no id or e-mail address are told apart by name and address, or by "
        "phone.": housed.any() or phone.filled.any(),
        "Customers who have only a name to tell them by have it for their id: two people with "
        "the same name count as one.": named.any(),
    }
    former = found.former.replaced(unknown & ~housed, name)
    return Identities(ref.replaced(named, name), email, former, tuple(filter(notices.get, notices)))


def _goes_by_name(mapped: Mapped, found: Identities) -> bool:
    """Whether names are what the file tells its customers by."""
    if mapped.layout.guests_by_name:
        return True
    if found.ref.filled.any():
        return False
    if mapped.layout.signature and ("email" in mapped or "customer_id" in mapped):
        return False
    return not found.email.filled.any() or key(mapped.fields.get("name", "")) in plain.NAME_OR_ID


def _without_placeholders(
    mapped: Mapped, found: Identities, details: _Details, known: frozenset[str]
) -> Identities:
    email, lumped = found.email, found.email.filled & ~found.ref.filled
    if lumped.any():
        lumped &= email.where((known | _placeholders(mapped, email)).__contains__)
    if not lumped.any():
        return found
    apart = Column.combined(
        _among_sharers, details.name, details.home, details.phone(lumped), email
    )
    notice = (
        f"{quoted(email.cell(int(lumped.argmax())))} is a placeholder, which identifies nobody and "
        "gets no e-mail. Its people are told apart by name and address."
    )
    # The address stays with those who have a name, or the store could not see that they share it.
    return Identities(
        found.ref.replaced(lumped, apart),
        email.only(~lumped | apart.filled),
        found.former,
        (*found.notices, notice),
        frozenset(email.take(lumped).values),
    )


def _placeholders(mapped: Mapped, email: Column) -> set[str]:
    """A stock address that comes with no name at all is nobody's either."""
    first = first_rows(groups(email.codes, *(mapped[field].codes for field in OWN_NAME_FIELDS)))
    spellings = np.bincount(email.codes[first], minlength=len(email.values))
    stock = np.fromiter(map(is_stock_address, email.values), bool, len(email.values))
    suspects = ((spellings >= MANY_NAMES) | stock) & (email.values != "")
    rows = first[suspects[email.codes[first]]]
    names: dict[str, set[str]] = {address: set() for address in email.at(rows)}
    cells = (mapped[field].at(rows) for field in OWN_NAME_FIELDS)
    for address, *parts in zip(email.at(rows), *cells, strict=True):
        names[address] |= {key("".join(parts))} - {"", *mapped.layout.nobody}
    return {
        address
        for address, spelled in names.items()
        if (is_placeholder(address, len(spelled), 1) if spelled else is_stock_address(address))
    }


def _emails(mapped: Mapped) -> Column:
    """In a row with too many cells, the address may have been pushed to the right."""
    email, table = mapped["email"].map(email_address), mapped.table
    pushed = table.overlong & ~email.filled
    if "email" not in mapped.fields or not pushed.any():
        return email
    start, cells = table.header.index(mapped.fields["email"]), email.at(slice(None))
    for row in np.flatnonzero(pushed):
        cells[row] = email_address(" ".join(table.cells(int(row))[start:]))
    return Column.of(email.name, cells)


def _word(cell: str) -> str:
    return cell if cell[-1:].isdigit() else key(cell)


def _home(address: str, number: str, address2: str, postcode: str, city: str) -> str:
    place = key(postcode_as_text(postcode)).lstrip("0") or key(city)
    return f"{key(address + number)}|{key(address2)}|{place}" if address else ""


def _derived_ref(name: str, detail: str) -> str:
    return DERIVED + hashlib.sha256(f"{key(name)}|{detail}".encode()).hexdigest()[:12]


def _ref_by_name(name: str, home: str) -> str:
    return _derived_ref(name, home) if name and home else name


def _among_sharers(name: str, home: str, number: str, email: str) -> str:
    return _derived_ref(name, (name and home) or number or email) if name or number else ""
