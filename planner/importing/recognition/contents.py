"""What a column's cells look like, and how columns go together, judged from the first rows."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from planner.common.arrays import Ints
from planner.common.emails import usable_email
from planner.domain.matching.address_words import STREET_TYPES
from planner.domain.matching.keys import folded, phone_key
from planner.importing.formats.column import Column, first_rows, groups, varies
from planner.importing.formats.table import Table
from planner.importing.values.date_spelling import NO_DAY, is_date, readings, without_time
from planner.importing.values.numbers import is_number

Test = Callable[[str], object]

MOST = 0.8
_SAMPLE = 2_000
_NOTHING = frozenset({"", "-", "--", "n/a", "na", "none", "null", "nan", "unknown"})

_PHONE = re.compile(r"'?[+(]*\d[\d ()./-]{5,20}\d(?: ?(?:x|ext)\.? ?\d+)?")
_WRITTEN_AS_PHONE = re.compile(
    r"'?(?:[+(].*|0[1-9].*|\d+[ .-]\d+[ .-][\d .x-]+|[2-9]\d\d[2-9]\d{6})"
)
_LETTERED_POSTCODE = re.compile(
    r"(?i)[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{4} ?[a-z]{2}|\d{5}-\d{4}"
)
_NUMBERED_POSTCODE = re.compile(r"'?(?:\d{4,5}|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3})")
_STREET = re.compile(
    rf"\d.*\b(?:{'|'.join(STREET_TYPES)}|row|hill|walk|mews|loop|highway|hwy|broadway)\b|\bp\W*o\W*box\b"
    r"|(?:strasse|str\.?|weg|platz|gasse|allee|ring|damm|straat|laan|plein|gracht|kade|gatan|vagen"
    r"|vej|gade|veien|gata|katu|tie)\b\W*\d"
    r"|^\W*\d+\w?\W+(?:bis )?(?:rue|avenue|boulevard|chemin|place|impasse|allee|quai|route)\b"
    r"|^(?:calle|c/|avenida|avda|plaza|paseo|via|viale|piazza|corso|rua|ul\.?|ulica) .*\d"
)
_NUMBERED_LINE = re.compile(r"\d{1,5}\w?,? [^\W\d]{2}.*|[^\W\d]{2}\D{2,} \d{1,4} ?\w?(?:,.*)?")
_PERSON = re.compile(r"[^\W\d_][^\d@_/]*?[ ,]+[^\W\d_][^\d@_/]*")
_ID = re.compile(r"'?#?\w[\w./:#-]*")
_NO_CENTS = re.compile(r"(?<=\d)[.,:/][-−]{1,2}")
_CENTS = re.compile(r"\d[.,]\d\d?(?:\D|$)")


def is_email(cell: str) -> bool:
    return "@" in cell and any(usable_email(word.strip("<>;,")) for word in cell[:200].split())


def is_phone(cell: str) -> bool:
    return bool(_PHONE.fullmatch(cell) and phone_key(cell))


def is_written_as_phone(cell: str) -> bool:
    """Not merely a long number, as an id may be."""
    digits = sum(map(str.isdigit, cell))
    return (
        is_phone(cell)
        and 9 <= digits <= 15
        and bool(_WRITTEN_AS_PHONE.fullmatch(cell))
        and (not is_date(cell))
    )


def is_lettered_postcode(cell: str) -> bool:
    return _LETTERED_POSTCODE.fullmatch(cell) is not None


def is_postcode(cell: str) -> bool:
    return is_lettered_postcode(cell) or _NUMBERED_POSTCODE.fullmatch(cell) is not None


def is_street(cell: str) -> bool:
    return len(cell) < 150 and "@" not in cell and _STREET.search(folded(cell)) is not None


def is_numbered_line(cell: str) -> bool:
    """A street with no word such as “Road” looks like this, and so does “Table 4”."""
    return is_street(cell) or _NUMBERED_LINE.fullmatch(cell[:150]) is not None


def is_house_number(cell: str) -> bool:
    return re.fullmatch(r"[1-9]\d{0,2} ?[a-zA-Z]?(?:[-/]\d{1,3})?", cell) is not None


def is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and "@" not in cell and not is_date(cell)


def is_words(cell: str) -> bool:
    return is_text(cell) and not any(map(str.isdigit, cell))


def is_full_name(cell: str) -> bool:
    return len(cell) < 50 and cell.count(" ") < 4 and _PERSON.fullmatch(cell) is not None


def is_id(cell: str) -> bool:
    return _ID.fullmatch(cell) is not None and not (is_number(cell) and has_cents(cell))


def is_code(cell: str) -> bool:
    return is_id(cell) and any(map(str.isdigit, cell)) and not is_written_date(cell)


def may_be_date(cell: str) -> bool:
    """A spreadsheet's serial number too."""
    return max(readings(without_time(cell))[:3]) != NO_DAY


def is_written_date(cell: str) -> bool:
    """Not a bare number, which only a column's name can show to be a date."""
    return is_date(cell) and not is_number(cell)


def is_figure(cell: str) -> bool:
    return is_number(cell.rstrip("% "))


def is_negative(cell: str) -> bool:
    return not set(_NO_CENTS.sub("", cell)).isdisjoint("-−(")


def has_cents(cell: str) -> bool:
    return _CENTS.search(cell) is not None


class Contents:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._rows = np.flatnonzero(~table.overlong[:_SAMPLE])
        self.table_of_sample = replace(table, lines=table.lines[self._rows], surplus={})
        self._columns: dict[str, Column] = {}
        self._shares: dict[tuple[str, Test], float] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, name: str) -> Column:
        """Words for nothing are blanks."""
        if name not in self._columns:
            whole = self.table.columns[name]
            first = Column.of(name, whole.at(self._rows))
            self._columns[name] = first.map(lambda cell: "" if cell.lower() in _NOTHING else cell)
        return self._columns[name]

    def share(self, name: str, test: Test) -> float:
        """Of its distinct values, wherever in the file they begin."""
        if (name, test) not in self._shares:
            values = self.table.columns[name].values[:200]
            cells = [cell for cell in values if cell.lower() not in _NOTHING]
            self._shares[name, test] = sum(bool(test(cell)) for cell in cells) / max(len(cells), 1)
        return self._shares[name, test]

    def holds(self, name: str, test: Test) -> bool:
        return self.share(name, test) >= MOST

    def distinct(self, name: str) -> int:
        return int((self[name].values != "").sum())

    def groups(self, name: str) -> Ints:
        """Rows with one value share a number; a blank has one of its own."""
        column = self[name]
        return groups(np.where(column.filled, column.codes, -1 - np.arange(len(column))))

    def follows(self, name: str, leader: str) -> float:
        """Of the leader's values that recur, the share that always have one value of `name`.

        It is 1 where none recurs.
        """
        column, group = self[name], self.groups(leader)
        both = column.filled & self[leader].filled
        recurring = np.bincount(group[both], minlength=len(first_rows(group))) > 1
        mixed = varies(group, column.codes, both)
        return 1 - mixed.sum() / recurring.sum() if recurring.any() else 1.0

    def varies(self, name: str) -> bool:
        """Or is too short to tell."""
        return self.distinct(name) > 1 or self[name].filled.sum() < 3

    def recurs(self, name: str) -> bool:
        return bool(self[name].filled.sum() > self.distinct(name))

    def is_twin(self, name: str, other: str) -> bool:
        """Whether each value of one has a value of the other to itself."""
        return min(self.follows(name, other), self.follows(other, name)) >= MOST or (
            # A few people share a number, and most recur in neither column.
            self.follows(name, other) >= MOST
            and self.distinct(name) >= MOST * self._among(other, name)
        )

    def _among(self, name: str, filled: str) -> int:
        column = self[name]
        return len(np.unique(column.codes[column.filled & self[filled].filled]))
