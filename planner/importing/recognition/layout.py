"""What one kind of file calls its columns, and what is known of it beforehand."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from planner.domain.channel import Answer
from planner.importing.parsed import DateOrder, DecimalMark, FileKind
from planner.importing.values.currency import currency_in_name

if TYPE_CHECKING:
    from planner.importing.formats.table import Table
    from planner.importing.recognition.mapping import Mapped

Names = tuple[str, ...]

_LETTERS = str.maketrans({"#": "no", "№": "no", "°": "o", "%": "percent", "ł": "l", "ø": "o"})


@dataclass(frozen=True)
class Signature:
    """The columns that mark a system's file, of which a user may have deleted some."""

    required: Names = ()
    typical: Names = ()
    at_least: int = 0
    """How many of the typical ones it takes."""
    file_name: str = ""
    """A pattern for the start of the file's name, where the columns do not say enough."""
    one_of_each: tuple[Names, ...] = ()
    """Required columns that have several names."""
    cells: Callable[[Table], bool] | None = None
    """A test of the rows, where another export has the same columns."""

    def fits(self, table: Table) -> bool:
        present = set(map(key, table.header))
        return (
            present.issuperset(self.required)
            and len(present.intersection(self.typical)) >= self.at_least
            and not any(map(present.isdisjoint, self.one_of_each))
            and re.match(self.file_name, PurePosixPath(table.name).name, re.IGNORECASE) is not None
            and (self.cells is None or self.cells(table))
        )


@dataclass(frozen=True)
class Ledger:
    """An account's movements, of which only customers' payments and their refunds count."""

    reference: Names = ()
    """The column with the id of the payment that a row follows from."""
    payee: Names = ()
    """The column with the e-mail address that a refund went to."""
    impact: Names = ()
    """The column that is blank, or says "Memo", on a row that moves no money."""
    memos: Names = ()
    """The types of such rows."""
    only_named_sales: bool = False
    """Whether a credit from somebody is a sale only if its type says so."""


@dataclass(frozen=True)
class Layout:
    source: str
    system: str
    kind: FileKind
    columns: Mapping[str, Names]
    """For each field, the names of its column, best first."""
    signature: Signature | None = None
    """Plain layouts have none."""
    spares: Mapping[str, Names] = field(default_factory=dict)
    """Columns that stand in for a field's blank cells."""
    delivery: Mapping[str, Names] = field(default_factory=dict)
    """The shipping address, for customers with no billing address."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    """Like `dates`, for a column that cannot tell: a spreadsheet may have respelled it."""
    nobody: Names = ()
    """What the customer column says on a walk-in sale."""
    guests_by_name: bool = False
    """Whether a buyer with no id is told by name and address, even where others have ids."""
    unpaid: Names = ()
    """Statuses that are no sale in this system, though they may be in another."""
    paid_on: Names = ()
    """A column of dates that is blank for an order that is not paid."""
    invoices: bool = False
    """Whether these are books of account, where a sale counts before it is paid."""
    ledger: Ledger | None = None
    prepare: Callable[[Mapped], Mapped] | None = None
    """Mends what the system writes in a way of its own, before any row is read."""
    with_charges: Names = ()
    """The system's own names for an amount that includes tax and shipping."""
    before_discount: Names = ()
    tax_may_be_inside: bool = False
    payments: bool = False
    says: tuple[str, Answer] | None = None
    """The channel and answer that being in the file implies."""
    own_consent: Names = ()
    """The system's own consent columns, whose answer outranks a stray column's yes or no."""
    no_means_never: bool = False
    """Whether a no in those is only a lack of consent, and so withdraws nothing."""
    suppressions: Names = ()
    """Columns of reasons, in which any but unsubscribing is a failure of the address."""
    opt_outs_in_notes: bool = True
    """Whether a tag, status or note may be the only record of an opt-out."""
    notice: str = ""
    refusal: str = ""
    """Why such a file is of no use for its sales or its people."""


@lru_cache(maxsize=10_000)
def key(text: str) -> str:
    """A name without its case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold().translate(_LETTERS))
    return "".join(filter(str.isalnum, letters))


def words(text: str) -> str:
    """Like `key`, with a space between its words."""
    return " ".join(filter(None, map(key, re.split(r"[\W_]+", text[:200]))))


def names(listed: str) -> Names:
    return tuple(key(name) for name in listed.split(","))


def spellings(column: str) -> Names:
    """A column's key, then its keys without a currency, a remark in brackets or a prefix."""
    column = column[:200]
    bare = re.sub(r"\s*[(\[](?!shipping|delivery).*[)\]]$", "", column, flags=re.IGNORECASE)
    if currency_in_name(bare):
        bare = re.sub(r"([\s_]+in)?[\s_]+[^\s_]+$", "", bare)
    short = re.sub("^(billing|billto|defaultaddress|customer|client|buyer|contact)", "", key(bare))
    return key(column), key(bare), short


def columns(**listed: str) -> dict[str, Names]:
    return {field: names(text) for field, text in listed.items()}
