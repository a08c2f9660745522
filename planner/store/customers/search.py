"""Searching and sorting the customers, a page at a time."""

import json
from collections.abc import Iterator
from itertools import compress, repeat
from operator import contains

import numpy as np
from sqlmodel import Session

from planner.common.arrays import Ints
from planner.domain.customer import CustomerPage, CustomerQuery, SortKey
from planner.domain.matching.keys import folded
from planner.store.customers import customers, scores
from planner.store.db import bulk
from planner.store.db.sql import count_rows, scan_only
from planner.store.tables.people import Customer

_MOST_WORDS = 10
_FEW = 10_000
"""So few matches that it is quicker to sort them than to look for them in an index."""


class SearchIndex:
    """Their words, held in memory, where searching a million takes a twentieth of a second."""

    def __init__(self, db: Session) -> None:
        scan_only(db)
        query = "SELECT id, search_text FROM customer"
        (keys,), (texts,) = bulk.columns(db, query, "id", "search_text")
        # Tuples, which the garbage collector stops visiting.
        self._everybody = self._last = "", keys, tuple(texts)

    def matches(self, search: str) -> Ints:
        """The keys of those who have every word. More typing only narrows the last answer."""
        search, last = " ".join(folded(search).split()[:_MOST_WORDS]), self._last
        before, keys, texts = last if search.startswith(last[0]) else self._everybody
        for word in set(search.split()) - set(before.split()):
            found = bytes(map(contains, texts, repeat(word)))
            if 0 in found:
                keys, texts = keys[np.frombuffer(found, bool)], tuple(compress(texts, found))
        self._last = search, keys, texts
        return keys


def page(
    db: Session, query: CustomerQuery, score_run: int | None, matches: Ints | None
) -> CustomerPage:
    """`matches` are the keys that the search found; None is everybody."""
    scan_only(db)
    skip = query.page * query.page_size
    keys: list[int] = []
    for some in _in_order(db, query, score_run, matches):
        found = some if matches is None else some[np.isin(some, matches, kind="table")]
        keys += found[skip : skip + query.page_size - len(keys)].tolist()
        skip = max(skip - len(found), 0)
        if len(keys) == query.page_size:
            break
    count = count_rows(db, Customer) if matches is None else len(matches)
    scored = scores.of_customers(db, score_run, keys) if score_run else {}
    return CustomerPage(query, count, customers.cards(db, keys, scored))


def _in_order(
    db: Session, query: CustomerQuery, score_run: int | None, matches: Ints | None
) -> Iterator[Ints]:
    """Keys, at least of the matches, in runs that grow. Without scores, sales stand in for them."""
    column = query.sort
    if column in (SortKey.CHANCE, SortKey.EXPECTED):
        keys = scores.keys_by(db, score_run, column) if score_run else None
        if keys is not None:
            yield keys[:: -1 if query.descending else 1]
            return
        column = SortKey.SALES
    direction = "DESC" if query.descending else "ASC"
    order = f"ORDER BY {column} {direction}, id {direction} LIMIT :size OFFSET :skip"
    among, listed = "", ""
    if matches is not None and len(matches) <= _FEW:
        among, listed = (
            "WHERE id IN (SELECT value FROM json_each(:ids))",
            json.dumps(matches.tolist()),
        )
    sorting, skip, size = f"SELECT id FROM customer {among} {order}", 0, _FEW
    while len(some := bulk.ids(db, sorting, ids=listed, size=size, skip=skip)):
        yield some
        if len(some) < size:
            return
        skip, size = skip + size, size * 12
