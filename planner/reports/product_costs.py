"""What is missing or odd in a shop's product costs."""

from planner.common.arrays import Flags
from planner.common.phrases import listed, quoted
from planner.planning.margins import CostedSales

_NAMED = 3
_UNCOUNTED = (
    "Each order line counts as one piece, though some came to twice their product's lowest price. "
    "If those were several, the margin is too high: import the orders with their quantities."
)


def notices(sales: CostedSales) -> tuple[str, ...]:
    return (
        *_naming(sales, sales.items["cost"].isna().to_numpy(), "No cost is known for {}."),
        *unused_costs(sales),
        *_naming(
            sales, sales.at_a_loss, "The cost is above the price of {}. That counts as a loss."
        ),
        *_naming(
            sales,
            sales.nearly_free,
            "The cost is next to nothing beside the price of {}, and counts so. If it is for one "
            "piece of a pack, give it for the pack. If it is unknown, leave it blank.",
        ),
        *[_UNCOUNTED] * sales.lacks_quantities,
    )


def unused_costs(sales: CostedSales) -> tuple[str, ...]:
    return _naming(
        sales,
        sales.implausible,
        "The cost is far above the price of {}, so the campaign's margin counts instead. If it is "
        "for a pack, import it again for one piece as sold.",
    )


def _naming(sales: CostedSales, items: Flags, sentence: str) -> tuple[str, ...]:
    names = sales.best_sellers(items)
    return (sentence.format(listed(list(map(quoted, names)), _NAMED)),) * bool(names)
