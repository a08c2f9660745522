"""The bundled model: is a text positive, neutral or negative? Its card is models/sentiment.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack
from scipy.special import expit

from planner.common.arrays import Floats
from planner.common.bundled import bundled
from planner.common.progress import Progress, silent
from planner.learning.text import lexicon
from planner.learning.text.english import is_english, unstretched
from planner.learning.text.terms import (
    MOST_CHARACTERS,
    Matrix,
    Vocabulary,
    phrases_of,
    tally,
    tally_pieces,
    words_of,
)

FILE_NAME = "sentiment.joblib"
POSITIVE, NEUTRAL, NEGATIVE, UNREADABLE = "positive", "neutral", "negative", "unreadable"
_NEUTRAL_BAND = (0.3, 0.7)
_PLAIN_TRUST = 0.45
_BATCH = 500


@dataclass(frozen=True)
class TextViews:
    """The ways in which the model looks at some texts."""

    counts: tuple[tuple[Matrix, list[str]], ...]
    """Of phrases, pieces of words and rated phrases, each with its terms."""
    scores: Floats

    @classmethod
    def of(
        cls,
        texts: Sequence[str],
        words: Sequence[list[str]],
        known: Sequence[dict[str, int] | None] = (None, None, None),
    ) -> "TextViews":
        marked = list(map(lexicon.with_negation, words))
        counts = (
            tally(map(phrases_of, marked), known[0]),
            tally_pieces(words, known[1]),
            tally((phrases_of(lexicon.by_valence(text)) for text in marked), known[2]),
        )
        return cls(
            counts,
            np.hstack([lexicon.vader_scores(texts), lexicon.tones(marked, lexicon.valences())]),
        )

    def inputs(self, weighed: Sequence[Matrix]) -> Matrix:
        blocks: list[Matrix] = [*weighed, csr_matrix(self.scores, dtype=np.float32)]
        return hstack(blocks, format="csr")

    def chances(self, log_odds: Floats) -> Floats:
        """Every training text had an opinion, so the model reads too much into plain statements."""
        return np.asarray(expit(log_odds * np.where(self.scores.any(axis=1), 1, _PLAIN_TRUST)))


@dataclass(frozen=True)
class SentimentModel:
    vocabularies: tuple[Vocabulary, ...]
    weights: Floats
    shift: float
    english: frozenset[str]

    def save(self, path: Path) -> None:
        arrays = {
            "weights": self.weights.astype(np.float16),
            "shift": np.array(self.shift, np.float16),
            "english": _packed(sorted(self.english)),
        }
        for place, vocabulary in enumerate(self.vocabularies):
            arrays[f"terms_{place}"] = _packed(vocabulary.terms)
            arrays[f"rarity_{place}"] = vocabulary.idf.astype(np.float16)
        joblib.dump(arrays, path, compress=("zlib", 9))

    @classmethod
    def load(cls, path: Path) -> "SentimentModel":
        arrays = joblib.load(path)
        vocabularies = tuple(
            Vocabulary(_unpacked(arrays[f"terms_{n}"]), arrays[f"rarity_{n}"].astype(np.float32))
            for n in range(3)
        )
        english = frozenset(_unpacked(arrays["english"])).union(lexicon.valences())
        return cls(vocabularies, arrays["weights"].astype(float), float(arrays["shift"]), english)

    def chances(self, texts: Sequence[str]) -> Floats:
        """NaN for a text that it cannot read."""
        readable = np.array(list(map(self._can_read, texts)), bool)
        named = [lexicon.with_emoji_named(t) for t, can in zip(texts, readable, strict=True) if can]
        views = TextViews.of(
            named, list(map(self._words, named)), [v.places for v in self.vocabularies]
        )
        weighed = [v.weighed(c) for v, (c, _) in zip(self.vocabularies, views.counts, strict=True)]
        chances = np.full(len(texts), np.nan)
        chances[readable] = views.chances(views.inputs(weighed) @ self.weights + self.shift)
        return chances

    def _words(self, text: str) -> list[str]:
        return [unstretched(word, lexicon.valences()) for word in words_of(text)]

    def _can_read(self, text: str) -> bool:
        if any(map(str.isalpha, text)):
            return is_english(self._words(text), self.english, lexicon.valences())
        return bool(lexicon.vader_scores([text])[0, -1])  # A smile or a frown needs no words.


def read_sentiment(texts: Sequence[str], progress: Progress = silent) -> pd.DataFrame:
    """`score`, the chance of positive, and `prediction`; NaN and `unreadable` where it abstains."""
    cut = [text[:MOST_CHARACTERS] if isinstance(text, str) else "" for text in texts]
    score = np.empty(len(cut))
    for start in range(0, len(cut), _BATCH):
        progress("Reading the texts", start / len(cut))
        score[start : start + _BATCH] = _model().chances(cut[start : start + _BATCH])
    cases = [np.isnan(score), score < _NEUTRAL_BAND[0], score > _NEUTRAL_BAND[1]]
    prediction = np.select(cases, [UNREADABLE, NEGATIVE, POSITIVE], NEUTRAL)
    return pd.DataFrame({"score": score, "prediction": prediction})


@cache
def _model() -> SentimentModel:
    return SentimentModel.load(bundled("models") / FILE_NAME)


def _packed(terms: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(terms).encode(), np.uint8)


def _unpacked(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
