"""The words that point to each class."""

import numpy as np

from planner.common.arrays import Rows
from planner.learning.results import Keywords
from planner.learning.text.terms import Matrix, Vocabulary

_SHOWN = 6
_FEWEST_TEXTS = 3


def find_keywords(
    phrases: Vocabulary, inputs: Matrix, outcome: Rows, labels: tuple[str, ...]
) -> tuple[Keywords, ...]:
    """By the log-likelihood ratio of being in a class's texts (Dunning, 1993)."""
    present = inputs[:, : len(phrases.terms)].sign()
    common = np.flatnonzero(present.getnnz(axis=0) >= _FEWEST_TEXTS)
    sums = present[:, common].T @ np.eye(len(labels))[outcome]
    totals, found = sums.sum(axis=1), []
    for kind, label in enumerate(labels):
        inside, share = sums[:, kind], np.mean(outcome == kind)
        rate = (inside + share) / (totals + 1)
        ratio = inside * np.log(rate / share) + (totals - inside) * np.log((1 - rate) / (1 - share))
        ratio[(rate <= share) | (inside < _FEWEST_TEXTS)] = 0
        words: list[str] = []
        for place in np.argsort(-ratio, kind="stable")[: 10 * _SHOWN]:
            phrase = phrases.terms[common[place]]
            fresh = set(phrase.split()).isdisjoint(" ".join(words).split())
            # Digits may be somebody's phone or order number.
            if ratio[place] > 0 and fresh and not any(map(str.isdigit, phrase)):
                words.append(phrase)
        if words:
            found.append(Keywords(label, tuple(words[:_SHOWN])))
    return tuple(found)
