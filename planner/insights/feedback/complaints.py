"""What the negative messages are about."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from planner.insights.feedback.results import MOST_CHARACTERS, Complaint

_FEWEST = 3
_CLEAR = 1.5
_SHOWN = 8
# They say that someone is unhappy, but not about what.
_FEELINGS = """bad awful terrible horrible poor worst disappointed disappointing disappointment hate
    unhappy sadly unfortunately really just did didn don does doesn isn wasn won got ve ll like
    waste annoyed annoying wanted came"""
_IDLE = (ENGLISH_STOP_WORDS - {"back", "empty", "never"}) | set(_FEELINGS.split())
_TOKEN = re.compile(r"[^\W\d_]{2,}|\S")


def _phrases(text: str) -> list[str]:
    """Telling words, and pairs of them that stand side by side."""
    words = [w if len(w) > 1 and w not in _IDLE else "" for w in _TOKEN.findall(text.lower())]
    return [*filter(None, words), *(f"{a} {b}" for a, b in pairwise(words) if a and b)]


def complaints(texts: Sequence[str], negative: NDArray[np.bool_]) -> tuple[Complaint, ...]:
    """Phrases that mark the negative messages out, each for messages that no earlier one covers.

    Phrases are ranked by the z-score of their log odds ratio (Monroe, Colaresi and Quinn, 2008).
    """
    counter = CountVectorizer(binary=True, analyzer=_phrases)
    cut = [text[:MOST_CHARACTERS] for text in texts]
    if not negative.any() or not any(map(_phrases, cut)):
        return ()
    has = counter.fit_transform(cut).tocsc()
    phrases, others = counter.get_feature_names_out(), int((~negative).sum())
    ours, theirs = has.T @ negative.astype(float), has.T @ (~negative).astype(float)
    cells = np.stack([ours, negative.sum() - ours, theirs, others - theirs]) + 0.5
    z = np.log(cells[0] * cells[3] / cells[1] / cells[2]) / np.sqrt((1 / cells).sum(axis=0))
    eligible = np.flatnonzero((ours >= _FEWEST) & ((z > _CLEAR) | (others < _FEWEST)))
    # Of two that cover the same messages, the pair of words says more than either word.
    merit = (ours * np.maximum(z, 1))[eligible] * [
        1.2 if " " in p else 1 for p in phrases[eligible]
    ]
    found: list[Complaint] = []
    uncovered = negative.copy()
    for place in eligible[np.argsort(-merit, kind="stable")][:200]:
        rows = has[:, place].indices
        rows = rows[negative[rows]]
        if uncovered[rows].mean() > 0.5:
            example = min((texts[row] for row in rows[uncovered[rows]][:20]), key=len)
            found.append(Complaint(str(phrases[place]), len(rows), example))
            uncovered[rows] = False
    return tuple(sorted(found[:_SHOWN], key=lambda complaint: -complaint.messages))
