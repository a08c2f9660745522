"""Searching and sorting the customers."""

from planner.store import paging
from planner.store.customers import CustomerPage, CustomerQuery
from planner.store.workspace import Workspace


def find_customers(
    workspace: Workspace, query: CustomerQuery, score_run: int | None
) -> CustomerPage:
    with workspace.reading() as db:
        return paging.page(db, query, score_run)
