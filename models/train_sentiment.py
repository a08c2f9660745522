"""Rebuilds the bundled sentiment model: `python -m models.train_sentiment DATA_FOLDER`."""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from planner.common.arrays import Floats
from planner.learning.fitting import logistic_regression, single_threaded
from planner.learning.text.lexicon import with_emoji_named
from planner.learning.text.sentiment import FILE_NAME, SentimentModel, TextViews
from planner.learning.text.terms import Matrix, Vocabulary, words_of

SEED = 1
DOMAINS = {
    "clothing": "clothes",
    "cebab": "restaurants",
    "uci_yelp": "restaurants",
    "uci_amazon": "phones",
    "uci_imdb": "films",
}
FOR_WORDS_ONLY = ("banking77",)
POSITIVE = {"1": 0, "2": 0, "negative": 0, "4": 1, "5": 1, "positive": 1}
MOST_OF_A_KIND = 6000
# For phrases, pieces and rated phrases: the fewest texts of a term, the most terms, and the scale.
VIEWS = ((2, 80_000, 1.0), (3, 50_000, 1.0), (3, 50_000, 0.7))
SCORES_SCALE = 0.5
PENALTY = 1 / 1.5


def read_files(folder: Path, names: Iterable[str]) -> pd.DataFrame:
    files = (
        pd.read_csv(folder / f"{name}.csv.gz", dtype=str, keep_default_na=False).assign(file=name)
        for name in names
    )
    return pd.concat(files).drop_duplicates("text")


def examples(reviews: pd.DataFrame) -> pd.DataFrame:
    reviews = reviews.assign(positive=reviews["label"].map(POSITIVE)).dropna(subset="positive")
    shuffled = reviews.sample(frac=1, random_state=SEED)
    return shuffled.groupby(["file", "positive"]).head(MOST_OF_A_KIND)


def english_words(texts: list[str]) -> frozenset[str]:
    counts = Counter(word for text in texts for word in set(words_of(text)) if word.isalpha())
    return frozenset(
        word for word, size in counts.items() if (size > 1 or len(word) > 5) and len(set(word)) > 1
    )


def fit(inputs: Matrix, scales: Floats, reviews: pd.DataFrame) -> tuple[Floats, float]:
    """Praise and blame weigh the same, and a file by the root of its size."""
    truth = reviews["positive"].to_numpy()
    sizes = reviews.groupby("file")["text"].transform("size").to_numpy(float)
    weights = (
        sizes**0.5 / reviews.groupby(["file", "positive"])["text"].transform("size").to_numpy()
    )
    weights /= weights.mean()
    # One-sided terms are penalised less (Wang and Manning, 2012).
    present = inputs[:, : len(scales)].sign()
    praise, blame = (present.T @ (weights * side) + 1 for side in (truth, 1 - truth))
    leaning = np.sqrt(np.abs(np.log(praise / praise.sum() * blame.sum() / blame)))
    scales = np.append(scales * leaning, [SCORES_SCALE] * (inputs.shape[1] - len(scales)))
    model = logistic_regression(PENALTY, tol=1e-6, max_iter=1000)
    model.fit(inputs.multiply(scales).tocsr(), truth, weights)
    return model.coef_[0] * scales, float(model.intercept_[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name(FILE_NAME))
    parser.add_argument("--check", action="store_true", help="also hold out each domain in turn")
    arguments = parser.parse_args()
    everything = read_files(arguments.folder / "text", [*DOMAINS, *FOR_WORDS_ONLY])
    reviews = examples(everything[everything["file"].isin(DOMAINS)])
    texts = [with_emoji_named(text) for text in reviews["text"]]
    views = TextViews.of(texts, list(map(words_of, texts)))
    learnt = [
        Vocabulary.learnt(*counted, fewest, most)
        for counted, (fewest, most, _) in zip(views.counts, VIEWS, strict=True)
    ]
    vocabularies = tuple(vocabulary for vocabulary, _ in learnt)
    inputs = views.inputs([weighed for _, weighed in learnt])
    scales = np.repeat([scale for *_, scale in VIEWS], [len(v.terms) for v in vocabularies])
    english = english_words(everything["text"].tolist())
    with single_threaded():
        SentimentModel(vocabularies, *fit(inputs, scales, reviews), english).save(arguments.out)
        for domain in dict.fromkeys(DOMAINS.values()) if arguments.check else ():
            held = (reviews["file"].map(DOMAINS) == domain).to_numpy()
            weights, shift = fit(inputs[~held], scales, reviews[~held])
            auc = roc_auc_score(
                reviews["positive"][held], views.chances(inputs @ weights + shift)[held]
            )
            print(f"Without {domain}: AUC {auc:.3f} on them", flush=True)


if __name__ == "__main__":
    main()
