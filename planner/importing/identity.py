"""Whose row is whose."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from planner.common.arrays import Flags, Ints
from planner.common.errors import FileError
from planner.common.matching import phone_key
from planner.common.person import DERIVED
from planner.common.placeholders import MANY_NAMES, is_placeholder, is_stock_address
from planner.importing.column import Column, agreed, first_rows, groups
from planner.importing.formats.table import quoted
from planner.importing.parsed import Kind
from planner.importing.recognition import plain
from planner.importing.recognition.layout import key
from planner.importing.recognition.mapping import Mapped

_EMAIL = re.compile(r"[^\s@<>,;:\"()]+@[^\s@<>,;:\"()]+")
_TIDY_EMAIL = re.compile(r"[a-z0-9][a-z0-9._+-]{0,99}@[a-z0-9.-]{0,99}[a-z]")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")
_POINT_ZERO = re.compile(r"\d+\.0")
_POSTCODE_AS_NUMBER = re.compile(r"(\d\d?)[., ]?(\d{3})(?:[.,]00?)?")
_HOME_FIELDS = ("address", "house_number", "address2", "postcode", "city")
_NAME_FIELDS = ("name", "first_name", "last_name")
_PLACEHOLDERS = frozenset({"-", "--", "–", "—", "?", "n/a", "#n/a", "\\n", "(blank)", "(none)"})


@dataclass(frozen=True, eq=False)
class Identities:
    """A row with neither a ref nor an e-mail address is nobody's."""

    ref: Column
    email: Column
    former: Column
    """The ref that a row would have by name and address alone, where it may be stored so."""
    notices: tuple[str, ...]
    placeholders: frozenset[str] = frozenset()
    """The e-mail addresses that would otherwise have stood for a person."""

    @property
    def who(self) -> Column:
        return self.ref.replaced(~self.ref.filled & self.email.filled, self.email)


def unguarded(cell: str) -> str:
    """Without the apostrophe or formula that keeps a spreadsheet from reading it as a number."""
    if cell[:1] not in "'=":
        return cell
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-+=@\d]", cell) else cell


def email_address(cell: str) -> str:
    if _TIDY_EMAIL.fullmatch(cell):
        return cell
    return next(iter(email_addresses(cell[:500])), "") if "@" in cell else ""


def email_addresses(cell: str) -> list[str]:
    text = unguarded(unicodedata.normalize("NFKC", cell))
    if " " in text:
        text = " ".join(text.split()).replace(" @", "@").replace("@ ", "@")
    words = (word for word in text.split() if "@" in word)
    return [found.strip("'.").lower() for word in words for found in _EMAIL.findall(word[:500])]


def read_ids(mapped: Mapped, field: str) -> Column:
    column = mapped[field]
    if "E+" in "".join(column.values) and (rounded := column.where(_ROUNDED.fullmatch)).any():
        raise FileError(
            f"In {mapped.table.name}, a spreadsheet has rounded the ids in {quoted(column.name)}, "
            f"as in {mapped.table.example(column, rounded)}, so that different ones look the same. "
            f"Export the file again without opening it, or give --map {field}= to do without them."
        )
    if "".join(column.values).isalnum():
        return column
    return without_point_zero(column).map(_id)


def without_point_zero(column: Column) -> Column:
    """Data tools write 12 as 12.0 throughout a column that has a blank."""
    if all(not cell or _POINT_ZERO.fullmatch(cell) for cell in column.values):
        return column.map(lambda cell: cell.removesuffix(".0"))
    return column


def postcode_as_text(cell: str) -> str:
    """Without what a spreadsheet adds when it takes the postcode for a number."""
    found = _POSTCODE_AS_NUMBER.fullmatch(cell)
    return found[1] + found[2] if found else cell


def _id(cell: str) -> str:
    if cell.isalnum():
        return cell
    return "" if cell.lower() in _PLACEHOLDERS else unguarded(cell)


def identify(mapped: Mapped, placeholders: frozenset[str]) -> Identities:
    found = _by_own_ids(mapped)
    by_email = found.email.filled & ~found.ref.filled
    if not by_email.any():
        return found
    shared = placeholders | _placeholders(mapped, found.email)
    lumped = by_email & found.email.where(shared.__contains__) if shared else by_email[:0]
    if not lumped.any():
        return found
    # The address stays with those who have a name, or the store could not see that they share it.
    name = _names(mapped).map(lambda name: "" if key(name) in mapped.layout.nobody else name)
    home = Column.combined(_home, *(mapped[field] for field in _HOME_FIELDS))
    apart = Column.combined(_ref_among_sharers, name, home, mapped["phone"], found.email)
    notice = (
        f"{quoted(found.email.cell(int(lumped.argmax())))} is a placeholder, which identifies "
        "nobody and gets no e-mail. Its people are told apart by name and address."
    )
    return Identities(
        found.ref.replaced(lumped, apart),
        found.email.replaced(lumped & ~apart.filled, Column.blank(len(apart))),
        found.former,
        (*found.notices, notice),
        frozenset(found.email.take(lumped).values),
    )


def _placeholders(mapped: Mapped, email: Column) -> set[str]:
    """A stock address that comes with no name at all is nobody's either."""
    first = first_rows(groups(email.codes, *(mapped[field].codes for field in _NAME_FIELDS)))
    spellings = np.bincount(email.codes[first], minlength=len(email.values))
    stock = np.fromiter(map(is_stock_address, email.values), bool, len(email.values))
    suspects = ((spellings >= MANY_NAMES) | stock) & (email.values != "")
    rows = first[suspects[email.codes[first]]]
    names: dict[str, set[str]] = {address: set() for address in email.at(rows)}
    for address, *parts in zip(
        email.at(rows), *(mapped[f].at(rows) for f in _NAME_FIELDS), strict=True
    ):
        names[address].add(key("".join(parts)))
    counts = {
        address: len(spelled - {"", *mapped.layout.nobody}) for address, spelled in names.items()
    }
    return {
        a for a, n in counts.items() if is_placeholder(a, n, 1) or (not n and is_stock_address(a))
    }


def _ref_among_sharers(name: str, home: str, phone: str, email: str) -> str:
    number = phone_key(phone)
    return _derived_ref(name, (name and home) or number or email) if name or number else ""


def _by_own_ids(mapped: Mapped) -> Identities:
    nobody = frozenset(mapped.layout.nobody)

    def somebody(cell: str) -> str:
        return "" if _word(cell) in nobody else cell

    ids = read_ids(mapped, "customer_id").map(somebody)
    email = _emails(mapped)
    email_as_id = ids.map(email_address)
    email = email.replaced(email_as_id.filled, email_as_id)
    ref = ids.replaced(email_as_id.filled, Column.blank(len(ids)))
    unknown = ~ref.filled & ~email.filled
    by_name = unknown.all() or key(mapped.fields.get("name", "")) in plain.NAME_OR_ID
    by_name &= not ref.filled.any()
    if mapped.layout.signature and ("email" in mapped or "customer_id" in mapped):
        by_name = False
    by_name |= mapped.layout.guests_by_name
    guessed = not mapped.guessed.isdisjoint(("customer_id", "email")) or (
        "phone" in mapped and unknown.all()
    )
    blank = Column.blank(len(ids))
    if not unknown.any() and not guessed:
        return Identities(ref, email, blank, ())

    strangers = nobody | frozenset(plain.ORDERS.nobody if mapped.layout.kind is Kind.ORDERS else ())
    name = _names(mapped).map(lambda cell: "" if _word(cell) in strangers else cell)
    home = Column.combined(_home, *(mapped[field] for field in _HOME_FIELDS))
    phone = mapped["phone"].replaced(~unknown, blank).map(phone_key)
    if "order_id" in mapped:
        # Only the first of an order's lines may name its buyer, or give all of their details.
        number = mapped["order_id"]
        order = np.cumsum((np.diff(number.codes, prepend=-1) != 0) | ~number.filled) - 1
        name, home, phone = (_within(column, order, mapped) for column in (name, home, phone))
        if not by_name:
            unknown &= (first_rows(order, ~unknown) < 0)[order] | _is_another_day(mapped, order)
    namesakes = groups(
        name.map(str.casefold).codes, np.where(name.filled, -1, np.arange(len(name)))
    )
    if by_name:
        email = agreed(email, namesakes)
        unknown = ~email.filled & ~ref.filled
    if mapped.layout.kind is Kind.ORDERS:
        home = home.replaced(by_name | ~phone.filled, agreed(home, namesakes))
    former = (
        Column.combined(_ref_by_name, name, home)
        if guessed
        else name.replaced(~unknown | home.filled, blank)
    )
    housed = unknown & name.filled & home.filled
    rung = unknown & ~housed & phone.filled
    named = unknown & name.filled & ~housed & ~rung & (by_name or mapped.layout.kind is Kind.ORDERS)
    for rows, detail in ((housed, home), (rung, phone)):
        if rows.any():
            ref = ref.replaced(
                rows,
                Column.combined(
                    _derived_ref, name.replaced(~rows, blank), detail.replaced(~rows, blank)
                ),
            )
    if named.any() and not by_name:
        # A name alone is taken for the one customer who has it, if there is just one.
        email = email.replaced(named, agreed(email, namesakes))
        ref = ref.replaced(named, agreed(ref, namesakes))
        named &= ~email.filled & ~ref.filled
    notices = []
    if housed.any() or rung.any():
        notices.append(
            "Customers with no id or e-mail address are told apart by name and address, or by phone."
        )
    if named.any():
        notices.append(
            f"{'Customers' if by_name else 'Some customers'} have only a name to tell them by, so it is used as their id: "
            "two people with the same name count as one."
        )
    return Identities(ref.replaced(named, name), email, former, tuple(notices))


def _word(cell: str) -> str:
    return cell if cell[-1:].isdigit() else key(cell)


def _within(column: Column, order: Ints, mapped: Mapped) -> Column:
    return column.replaced(~_is_another_day(mapped, order), agreed(column, order))


def _is_another_day(mapped: Mapped, order: Ints) -> Flags:
    """Receipt numbers start again, and the next may be somebody else's."""
    date = mapped["date"]
    return np.asarray(date.filled & (date.codes != date.codes[first_rows(order)[order]]))


def _ref_by_name(name: str, home: str) -> str:
    return _derived_ref(name, home) if name and home else name


def _emails(mapped: Mapped) -> Column:
    """In a row with too many cells, the address may have been pushed to the right."""
    email, table = mapped["email"].map(email_address), mapped.table
    pushed = table.overlong & ~email.filled
    if "email" not in mapped or not pushed.any():
        return email
    start, cells = table.header.index(mapped.fields["email"]), email.at(slice(None))
    for row in np.flatnonzero(pushed):
        cells[row] = email_address(" ".join(table.cells(int(row))[start:]))
    return Column.of(email.name, cells)


def _names(mapped: Mapped) -> Column:
    """Each name in the spelling that the file first gives it."""
    spelled: dict[str, str] = {}

    def name(full: str, first: str, last: str, company: str) -> str:
        tidy = " ".join((full or f"{first} {last}".strip() or company).split())
        return "" if tidy.lower() in _PLACEHOLDERS else spelled.setdefault(tidy.casefold(), tidy)

    parts = ("name", "first_name", "last_name", "company")
    return Column.combined(name, *(mapped[field] for field in parts))


def _home(address: str, number: str, address2: str, postcode: str, city: str) -> str:
    place = key(postcode_as_text(postcode)).lstrip("0") or key(city)
    return f"{key(address + number)}|{key(address2)}|{place}" if address else ""


def _derived_ref(name: str, home: str) -> str:
    return DERIVED + hashlib.sha256(f"{key(name)}|{home}".encode()).hexdigest()[:12]
