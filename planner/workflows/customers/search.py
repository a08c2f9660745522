"""Searching and sorting the customers."""

from threading import Lock

from planner.domain.customer import CustomerPage, CustomerQuery
from planner.store.customers import search
from planner.store.customers.search import SearchIndex
from planner.store.db.workspace import Workspace


class Finder:
    """It searches the book as it was at its first search, so a change calls for a new one."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._loading = workspace, Lock()
        self._index: SearchIndex | None = None

    def index(self) -> SearchIndex:
        with self._loading:
            if self._index is None:
                with self._workspace.reading() as db:
                    self._index = SearchIndex(db)
            return self._index

    def page(self, query: CustomerQuery, score_run: int | None) -> CustomerPage:
        matches = self.index().matches(query.search) if query.search.strip() else None
        with self._workspace.reading() as db:
            return search.page(db, query, score_run, matches)
