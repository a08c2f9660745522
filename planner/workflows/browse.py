"""Looking through the customers."""

from planner.store import customers
from planner.store.customers import CustomerCard, CustomerPage, CustomerQuery, SortKey
from planner.store.workspace import Workspace

__all__ = ["CustomerCard", "CustomerPage", "CustomerQuery", "SortKey", "find_customers"]


def find_customers(
    workspace: Workspace, query: CustomerQuery, score_run: int | None
) -> CustomerPage:
    with workspace.reading() as db:
        return customers.page(db, query, score_run)
