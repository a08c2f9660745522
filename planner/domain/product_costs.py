"""What products cost the shop, and which cost belongs to an order's line."""

from collections.abc import Iterable
from typing import NamedTuple

from planner.domain.matching.keys import plain


def product_key(text: str) -> str:
    """A code or a name without its case, or what a spreadsheet adds to a number."""
    return plain(text).removeprefix("'").removesuffix(".0")


class UnitCost(NamedTuple):
    code: str
    name: str
    variant: str
    """Such as a size. An order may name the product with it, or without."""
    cost: float | None
    """In minor units, which may be fractions. None where the file left it blank."""
    import_id: int = 0

    @property
    def full_name(self) -> str:
        """As Shopify writes it on an order."""
        return " - ".join(filter(None, (self.name, self.variant)))

    @property
    def label(self) -> str:
        return self.code or self.full_name


class CostList:
    """The latest cost of each product, from rows in the order of their import."""

    def __init__(self, rows: Iterable[UnitCost]) -> None:
        self._by_label: dict[str, UnitCost] = {}
        for row in rows:
            key = product_key(row.label)
            was = self._by_label.get(key, row)
            latest = was if row.cost is None else row
            named = row if row.name else was
            self._by_label[key] = latest._replace(name=named.name, variant=named.variant)
        self._by_name: dict[str, list[UnitCost]] = {}
        for key, row in self._by_label.items():
            for name in {product_key(row.name), product_key(row.full_name)} - {"", key}:
                self._by_name.setdefault(name, []).append(row)

    def __bool__(self) -> bool:
        return bool(self._by_label)

    def find(self, code: str, name: str = "") -> list[UnitCost]:
        """The rows that give a line its cost: one, or namesakes that agree. None if it is unknown.

        A column called "product" holds a code in one file and a name in the next, so each is tried
        as the other. Where a product is listed in two ways, the later file holds.
        """
        code, name = product_key(code), product_key(name or code)
        found = [[self._by_label[key]] for key in (code, name) if key in self._by_label]
        if code == name or code not in self._by_label:
            found += filter(None, map(self._by_name.get, (name, code)))
        known = [rows for rows in found if {row.cost for row in rows} == {rows[0].cost} - {None}]
        return max(known, key=lambda rows: max(row.import_id for row in rows), default=[])
