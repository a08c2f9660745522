"""What one kind of file calls its columns, and what is known of it beforehand."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from planner.importing.currency import currency_in_name
from planner.importing.parsed import DateOrder, DecimalMark, Kind

Names = tuple[str, ...]

_LETTERS = str.maketrans({"#": "no", "№": "no", "°": "o", "%": "percent", "ł": "l", "ø": "o"})


@dataclass(frozen=True)
class Layout:
    source: str
    kind: Kind
    columns: Mapping[str, Names]
    """For each field, the names of its column, best first."""
    signature: Names = ()
    """The columns that mark a file as this layout. Plain layouts have none."""
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    nobody: Names = ()
    """What the customer column says on a walk-in sale."""

    def fits(self, header: Iterable[str]) -> bool:
        return bool(self.signature) and set(self.signature) <= set(map(key, header))


@lru_cache(maxsize=10_000)
def key(text: str) -> str:
    """A name without its case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", text[:200].casefold().translate(_LETTERS))
    return "".join(filter(str.isalnum, letters))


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
