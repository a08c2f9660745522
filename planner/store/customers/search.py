"""The customers' searchable words, held in memory, where a million take a twentieth of a second."""

from itertools import compress, repeat
from operator import contains

import numpy as np
from sqlmodel import Session

from planner.common.arrays import Ints
from planner.domain.matching.keys import folded
from planner.store.db import columns
from planner.store.db.sql import scan_only

_MOST_WORDS = 10


class SearchIndex:
    def __init__(self, db: Session) -> None:
        scan_only(db)
        query = "SELECT id, search_text FROM customer"
        (keys,), (texts,) = columns.read(db, query, "id", "search_text")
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
