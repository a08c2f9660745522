"""Finding the messages that are most like a phrase."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfVectorizer

from planner.insights.feedback.results import MOST_CHARACTERS


class MessageIndex:
    """Messages, by their words and parts of words, so that a misspelling still finds its like."""

    def __init__(self, texts: Sequence[str]) -> None:
        cut = [text[:MOST_CHARACTERS] for text in texts]
        common = {"sublinear_tf": True, "strip_accents": "unicode", "dtype": np.float32}
        vectorisers = (
            TfidfVectorizer(ngram_range=(1, 2), **common),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), **common),
        )
        self._vectorisers = [
            vectoriser for vectoriser in vectorisers if any(map(vectoriser.build_analyzer(), cut))
        ]
        parts = [vectoriser.fit_transform(cut) for vectoriser in self._vectorisers]
        self._matrix = hstack(parts, format="csr") if parts else None

    def nearest(self, phrase: str, most: int) -> list[tuple[int, float]]:
        """Places and likeness from 0 to 1, the likest first."""
        if self._matrix is None:
            return []
        asked = hstack(
            [vectoriser.transform([phrase[:MOST_CHARACTERS]]) for vectoriser in self._vectorisers]
        )
        likeness = (self._matrix @ asked.T).toarray().ravel() / len(self._vectorisers)
        best = np.argsort(-likeness, kind="stable")[:most]
        return [(int(row), float(likeness[row])) for row in best if likeness[row] > 0.03]
