"""What imported product costs come to, set against the orders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from planner.domain.product_costs import product_key
from planner.importing.parsed import DoubtError, ParsedFile
from planner.reports.product_costs import notices
from planner.store.db.workspace import Transaction
from planner.store.sales import costs
from planner.workflows.importing.account import CostMatches, ImportedFile, UnmatchedEntry

_NO_MARGIN = 0.01


def with_costs_matched(
    db: Transaction, accounts: Sequence[ImportedFile], files: Sequence[ParsedFile], as_read: bool
) -> Iterator[ImportedFile]:
    """Once all are stored. What holds for the shop as a whole is said with the last list."""
    sales = costs.costed_sales(db, costs.cost_list(db))
    used = {product_key(row.label) for rows in sales.items["rows"] for row in rows}
    overall, itemised = sales.overall(), not sales.items.empty
    if overall and abs(overall[0]) < _NO_MARGIN and not as_read:
        raise DoubtError(
            "These costs come to what the products sold for, which leaves no margin. They look "
            "like selling prices: give what one piece costs you."
        )
    last = [file for file in files if file.costs][-1]
    for account, file in zip(accounts, files, strict=True):
        if not file.costs:
            yield account
            continue
        products = {
            product_key(row.label): UnmatchedEntry(line, row.label)
            for line, row in file.costs.items()
            if row.cost is not None
        }
        unsold = tuple(entry for key, entry in products.items() if key not in used)
        yield replace(
            account,
            unmatched=unsold if itemised else (),
            costs=CostMatches(len(products) - len(unsold), len(products), itemised, *overall or ()),
            notices=(*account.notices, *(notices(sales) if file is last else ())),
        )
