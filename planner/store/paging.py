"""Searching and sorting the customers, a page at a time."""

import json
from collections.abc import Iterator

import numpy as np
from sqlmodel import Session

from planner.common.arrays import Ints
from planner.common.matching import folded
from planner.store import columns, customers, scores
from planner.store.customers import CustomerPage, CustomerQuery, SortKey
from planner.store.sql import scalar, scan_only

_MOST_WORDS = 10
_FEW = 10_000
"""So few matches that it is quicker to sort them than to look for them in an index."""


def page(db: Session, query: CustomerQuery, score_run: int | None) -> CustomerPage:
    scan_only(db)
    matches = _matches(db, query.search)
    skip = query.page * query.page_size
    keys: list[int] = []
    for some in _in_order(db, query, score_run, matches):
        found = some if matches is None else some[np.isin(some, matches)]
        keys += found[skip : skip + query.page_size - len(keys)].tolist()
        skip = max(skip - len(found), 0)
        if len(keys) == query.page_size:
            break
    count = scalar(db, "SELECT count(*) FROM customer") if matches is None else len(matches)
    scored = scores.of_customers(db, score_run, keys) if score_run else {}
    return CustomerPage(query, count, customers.cards(db, keys, scored))


def _matches(db: Session, search: str) -> Ints | None:
    """Those who have every word; None where there is none."""
    words = sorted(folded(search).split()[:_MOST_WORDS], key=len, reverse=True)
    if not words:
        return None
    # GLOB scans faster than instr. A sign of its own stands for itself inside brackets.
    patterns = {
        f"word{n}": f"*{''.join(f'[{sign}]' if sign in '*?[' else sign for sign in word)}*"
        for n, word in enumerate(words)
    }
    matching = " AND ".join(f"search_text GLOB :{name}" for name in patterns)
    return columns.ids(db, f"SELECT id FROM customer WHERE {matching}", **patterns)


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
    while len(some := columns.ids(db, sorting, ids=listed, size=size, skip=skip)):
        yield some
        if len(some) < size:
            return
        skip, size = skip + size, size * 12
