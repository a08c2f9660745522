"""Matching the columns that are left by their cells, whatever they are called."""

from collections.abc import Callable, Collection, Mapping

import numpy as np

from planner.domain.matching.keys import folded
from planner.importing.formats.column import varies
from planner.importing.recognition import contents as cells
from planner.importing.recognition.contents import MOST, Contents, Test
from planner.importing.recognition.header_words import UNKNOWN, meanings
from planner.importing.recognition.layout import key
from planner.importing.sales.status_words import is_pledge, is_refund, is_status
from planner.importing.values.currency import currency_of
from planner.importing.values.date_spelling import NO_DAY, readings, without_time

_ANCHORS = ("customer_id", "email", "phone", "name", "address")
_HARMLESS = {UNKNOWN, "2", "customer", "billing", "delivery", "shipping", "second", "line"}
"""Meanings that do not rule out a detail of the customer's."""
_SOMETHING_ELSE = {
    "other", "summary", "not_sales", "not_order_day", "order", "product", "payment", "about",
    "company", "tax", "coupon", "quantity", "amount", "total", "price", "category", "description",
    "status",
}  # fmt: skip
_MOST_STATUSES = 12
_LONGEST_WAIT = 90
"""In days, from an order to its delivery or payment."""


class _Search:
    def __init__(
        self, contents: Contents, fields: Mapping[str, str], free: Collection[str]
    ) -> None:
        self.contents, self.fields, self.free = contents, dict(fields), list(free)

    def columns(self, test: Test, *meant: str) -> list[str]:
        """Those whose cells pass, and whose names say nothing else."""
        allowed = _HARMLESS.union(meant)

        def is_open(said: frozenset[str]) -> bool:
            # Beside an unknown word, a known one may mean something else in its language.
            return said <= allowed or (
                UNKNOWN in said and said.isdisjoint(_SOMETHING_ELSE - allowed)
            )

        return [c for c in self.free if is_open(meanings(c)) and self.contents.holds(c, test)]

    @property
    def anchor(self) -> str:
        """The column that best tells the customers apart."""
        return next((self.fields[field] for field in _ANCHORS if field in self.fields), "")

    def personal(self, columns: list[str]) -> list[str]:
        """Those that differ from one customer to the next, unlike the shop's own details."""
        contents = self.contents
        varied = [c for c in columns if contents.varies(c)]
        own = [c for c in varied if not self.anchor or contents.is_twin(c, self.anchor)]
        return sorted(own, key=lambda c: ("delivery" in meanings(c), -contents.distinct(c)))

    def constant(self, columns: list[str]) -> list[str]:
        return [c for c in columns if self.contents.follows(c, self.fields["address"]) >= MOST]

    def email(self) -> list[str]:
        either = self.columns(_is_a_way_to_reach, "street", "name", "id", "order", "about", "phone")
        return self.personal([c for c in either if self.contents.share(c, cells.is_email) > 0.2])

    def phone(self) -> list[str]:
        return self.personal(self.columns(cells.is_written_as_phone, "id", "about", "email"))

    def address(self) -> list[str]:
        lines = self.columns(cells.is_numbered_line, "order")
        return self.personal([c for c in lines if self.contents.share(c, cells.is_street) >= 0.25])

    def postcode(self) -> list[str]:
        if "address" not in self.fields:
            return []
        found = self.constant(self.columns(cells.is_postcode, "id"))
        lettered = [c for c in found if self.contents.holds(c, cells.is_lettered_postcode)]
        # Bare numbers may be ids or points. A postcode is missing just where its street is.
        street = self.contents[self.fields["address"]].filled
        numbered = [
            c
            for c in found
            if np.mean(self.contents[c].filled == street) >= 0.9
            and np.mean([len(cell) >= 4 for cell in self.contents[c].values if cell]) == 1
            and not _is_serial(self.contents, c)
        ]
        return lettered or _sole(numbered) or _sole(self._after_the_street(numbered))

    def house_number(self) -> list[str]:
        """Short numbers right beside streets that have none."""
        street, header = self.fields.get("address"), self.contents.table.header
        if not street or not self.contents.holds(street, cells.is_words):
            return []
        numbers = self.columns(cells.is_house_number, "id", "house")
        beside = [c for c in numbers if abs(header.index(c) - header.index(street)) == 1]
        return [c for c in beside if header.index(c) > 0][-1:]

    def city(self) -> list[str]:
        if "postcode" not in self.fields or "address" not in self.fields:
            return []
        places = self.constant(self.columns(lambda cell: cells.is_words(cell) and len(cell) > 2))
        header, postcode = self.contents.table.header, self.fields["postcode"]
        return _sole(
            [
                c
                for c in self._after_the_street(places)
                if header.index(c) <= header.index(postcode) + 1
                and self.contents.follows(c, postcode) >= 0.95
                and (self.contents[c].filled == self.contents[postcode].filled).mean() >= 0.95
                and self.contents.distinct(c) >= min(self.contents.distinct(postcode), 3) > 1
            ][:1]
        )

    def _after_the_street(self, columns: list[str]) -> list[str]:
        header = self.contents.table.header
        street = header.index(self.fields["address"])
        return [c for c in columns if 0 < header.index(c) - street <= 4]

    def name(self) -> list[str]:
        if not self.anchor or {"first_name", "last_name"} & self.fields.keys():
            return []
        names = self.personal(self.columns(cells.is_full_name, "name", "order"))
        return [c for c in names if self._in_email(c, -1) or self._in_email(c, 0)] or _sole(
            [c for c in names if self.contents.distinct(c) > 2]
        )

    def first_name(self) -> list[str]:
        return self._parts_of_names(str.startswith)

    def last_name(self) -> list[str]:
        return self._parts_of_names(lambda local, word: word in local[1:])

    def _parts_of_names(self, shows: Callable[[str, str], bool]) -> list[str]:
        words = [] if "name" in self.fields else self.columns(cells.is_words, "name")
        return [c for c in words if self._in_email(c, 0, shows)]

    def _in_email(
        self, column: str, word: int, shows: Callable[[str, str], bool] = str.__contains__
    ) -> bool:
        """People's addresses often spell their names."""
        if "email" not in self.fields:
            return False
        names, emails = self.contents[column], self.contents[self.fields["email"]]
        rows = np.flatnonzero(names.filled & emails.filled)[:100]
        found = [
            shows(email.lower().partition("@")[0], folded(name).split()[word])
            for name, email in zip(names.at(rows), emails.at(rows), strict=True)
            if len(name) > 1
        ]
        return sum(found) > len(found) / 2

    def date(self) -> list[str]:
        dates = self.columns(cells.is_written_date, "order", "date")
        fullest = max((self.contents[c].filled.sum() for c in dates), default=0)
        dates = [c for c in dates if self.contents[c].filled.sum() == fullest]
        if self.anchor and self.contents.recurs(self.anchor):
            # A birthday, or the day of joining, is the same on all of a customer's rows.
            dates = [c for c in dates if self.contents.follows(c, self.anchor) < 1] or dates
        if len(dates) > 1:
            dates = [c for c in dates if all(self._comes_first(c, other) for other in dates)]
        return _sole(dates)

    def _comes_first(self, one: str, other: str) -> bool:
        first, second = (
            np.array([readings(without_time(cell))[:2] for cell in self.contents[c].at(slice(100))])
            for c in (one, other)
        )
        waits = np.where((first != NO_DAY) & (second != NO_DAY), second - first, -1)
        return bool((((waits >= 0) & (waits <= _LONGEST_WAIT)).mean(axis=0) >= MOST).any())

    def order_id(self) -> list[str]:
        """It groups lines, and keeps to one day and one customer."""
        if "date" not in self.fields:
            return []
        contents, date = self.contents, self.fields["date"]
        days = contents[date].map(without_time)
        # A refund may come later, under its order's number.
        amount = self.fields.get("amount") or self.fields.get("quantity")
        sold = days.filled & ~(
            contents[amount].where(cells.is_negative) if amount else ~days.filled
        )
        found = [
            c
            for c in self.columns(cells.is_code, "id", "order", "payment")
            if contents[c].filled.mean() >= 0.95
            and contents.recurs(c)
            and not varies(contents.groups(c), days.codes, sold).any()
            and (not self.anchor or contents.follows(self.anchor, c) == 1)
        ]
        # Where nobody has ordered twice, a customer's number would do as well.
        return sorted(found, key=lambda c: -contents.distinct(c))

    def customer_id(self) -> list[str]:
        """It stays with one person from one day to another."""
        contents = self.contents
        if not self.anchor or "date" not in self.fields:
            return []
        return _sole(
            [
                c
                for c in self.columns(cells.is_code, "id")
                if contents.follows(self.fields["date"], c) < 1
                and contents.follows(c, self.anchor) == contents.follows(self.anchor, c) == 1
                and contents[c].filled[contents[self.anchor].filled].all()
                and contents.distinct(c) > 2
                and (
                    "id" in meanings(c)
                    or _is_serial(contents, c)
                    or contents.holds(c, _is_no_count)
                )
            ]
        )

    def status(self) -> list[str]:
        contents = self.contents
        few = [c for c in self.free if len(contents.table.columns[c].values) <= _MOST_STATUSES]
        allowed = _HARMLESS - {"customer"} | {"status", "state", "order", "payment", "about"}
        found = [c for c in few if meanings(c) <= allowed and contents.share(c, is_status) > 0.3]
        return sorted(found, key=lambda c: "delivery" in meanings(c))

    def payment_status(self) -> list[str]:
        return self.status() if "status" in self.fields else []

    def type(self) -> list[str]:
        """A till may write a refund's amount without a sign."""
        columns, allowed = self.contents.table.columns, {UNKNOWN, "2", "order", "payment", "about"}
        few = [c for c in self.free if 1 < len(columns[c].values) <= _MOST_STATUSES]
        pledges = [c for c in few if "type" in key(c) and self.contents.share(c, is_pledge)]
        refunds = [c for c in few if self.contents.share(c, is_refund)]
        return [c for c in (*refunds, *pledges) if meanings(c) <= allowed]

    def currency(self) -> list[str]:
        return self.columns(lambda cell: len(cell) == 3 and cell.isalpha() and currency_of(cell))


_IN_TURN = (
    *(
        "email",
        "address",
        "phone",
        "house_number",
        "postcode",
        "name",
        "first_name",
        "last_name",
        "city",
    ),
    *("date", "customer_id", "order_id", "status", "payment_status", "type", "currency"),
)


def match(
    contents: Contents, fields: Mapping[str, str], free: Collection[str], wanted: Collection[str]
) -> dict[str, str]:
    """Columns for the `wanted` fields, beside those that `fields` has."""
    search = _Search(contents, fields, free)
    for field in _IN_TURN:
        if field in wanted and search.free and (found := getattr(search, field)()):
            search.fields[field] = found[0]
            search.free.remove(found[0])
    return {field: column for field, column in search.fields.items() if field not in fields}


def _is_a_way_to_reach(cell: str) -> bool:
    return cells.is_email(cell) or cells.is_written_as_phone(cell)


def _is_no_count(cell: str) -> bool:
    """Loyalty points stay with a customer too."""
    return (not cell.isdecimal() or cell[0] == "0") and not cells.is_postcode(cell)


def _sole(columns: list[str]) -> list[str]:
    return columns if len(columns) == 1 else []


def _is_serial(contents: Contents, column: str) -> bool:
    """Numbers that were given out one after another."""
    numbers = [int(cell) for cell in contents[column].values if cell.isdecimal()]
    return len(numbers) > 2 and max(numbers) - min(numbers) < 2 * len(numbers)
