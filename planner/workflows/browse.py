"""Looking through the customers."""

from planner.store.customers import CustomerCard, CustomerPage, CustomerQuery, SortKey
from planner.store.workspace import Workspace

__all__ = ["CustomerCard", "CustomerPage", "CustomerQuery", "SortKey", "find_customers"]


def find_customers(
    workspace: Workspace, query: CustomerQuery, score_run: int | None
) -> CustomerPage:
    from planner.store import paging  # Loads pandas, which the first screen must not wait for.

    with workspace.reading() as db:
        return paging.page(db, query, score_run)
