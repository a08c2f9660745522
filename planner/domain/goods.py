"""What an offer can be on, short of the whole order."""

from dataclasses import dataclass
from enum import StrEnum

from planner.common.entry import require


class GoodsKind(StrEnum):
    PRODUCT = "product"
    BRAND = "brand"
    CATEGORY = "category"

    @property
    def columns(self) -> tuple[str, ...]:
        """Of an order's line. A product goes by its name and by its code."""
        return ("name", "product") if self is GoodsKind.PRODUCT else (self.value,)


@dataclass(frozen=True)
class Goods:
    kind: GoodsKind
    name: str

    def __str__(self) -> str:
        return f"the {self.kind} “{self.name}”"


def one_of(product: str | None, brand: str | None, category: str | None) -> Goods | None:
    names = zip(GoodsKind, (product, brand, category), strict=True)
    named = [Goods(kind, name) for kind, name in names if name]
    require(len(named) <= 1, "An offer is on one product, one brand or one category, not more.")
    return named[0] if named else None
