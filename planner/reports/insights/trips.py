"""Trip types in words and tables."""

from collections.abc import Sequence

from planner.common.figures import Money, chance, count, counted, day
from planner.insights.clustering import FEWEST_POINTS
from planner.insights.trips.results import Trips
from planner.reports.exhibits import Exhibit, Grid, Remarks, Verdict


def exhibits(found: Trips, money: Money, notices: Sequence[str] = ()) -> list[Exhibit]:
    answer = Verdict(verdict(found), (*notices, *found.notices))
    if not found.types:
        return [answer]
    remarks = (
        "A customer's usual trip is their commonest kind, or the latest of several. With one "
        "order it is simply that order's kind.",
        "To write to those who make one kind, filter an audience on “usual trip”.",
    )
    return [answer, _kinds(found, money), _contents(found), Remarks("Using this", remarks)]


def verdict(found: Trips) -> str:
    when, baskets = day(found.as_of), counted(found.baskets, "basket")
    if not found.baskets:
        return (
            f"No order up to {when} has line items, so there are no baskets. Import orders with a "
            "row for each product and its category."
        )
    if not found.departments:
        return (
            "Your line items have no categories, so baskets have no departments to tell them "
            "apart. Undo the import, and import it again with a column as the category. Shopify's "
            "export has none, but its brands will do: map the category to the column “Vendor”."
        )
    if found.types:
        top = found.types[0]
        return (
            f"Up to {when}, {baskets} show {counted(len(found.types), 'kind')} of trip. The "
            f"commonest is “{top.name}”, with {chance(top.baskets / found.baskets)} of them."
        )
    if found.baskets < FEWEST_POINTS:
        return f"Up to {when} you have only {baskets}. Kinds of trip need at least {FEWEST_POINTS}."
    return f"Your {baskets} up to {when} do not fall into different kinds of trip."


def _kinds(found: Trips, money: Money) -> Grid:
    rows = [
        (
            kind.name,
            count(kind.baskets),
            count(kind.customers),
            count(kind.items),
            money.whole(kind.value),
            chance(kind.with_returns),
        )
        for kind in found.types
    ]
    if found.model:
        note = f"The model “{found.model}” gave each basket its likeliest label."
    else:
        note = "Baskets alike in departments and size, named for what they hold."
        note += "" if found.distinct else " The kinds blend into each other."
    note += " Items and value are a typical basket's; “usual for” counts customers."
    header = ("Trip", "Baskets", "Usual for", "Items", "Value", "Returns")
    return Grid("Kinds of trip", (header, *rows), note, spare=(5, 3))


def _contents(found: Trips) -> Grid:
    rows = [
        (kind.name, ", ".join(f"{name} {chance(share)}" for name, share in kind.departments))
        for kind in found.types
    ]
    note = "The commonest departments, each with the share of the baskets that hold it."
    return Grid("What is in them", (("Trip", "Departments"), *rows), note, "<<")
