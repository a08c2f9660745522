"""How alike products are in their words."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from planner.common.arrays import Ints
from planner.insights.recommend.history import Singles

_LEAST_LIKENESS = 0.25
_NEIGHBOURS = 20


def likeness(products: pd.DataFrame, new: Ints) -> Singles:
    """A row per product and a column per new one: TF-IDF cosines, for its nearest few only."""
    texts = products[["name", "category", "brand"]].to_numpy().tolist()
    terms = [_terms(*text) for text in texts]
    if not len(new) or not any(terms):
        return np.zeros((len(products), len(new)), np.float32)
    vectors = TfidfVectorizer(analyzer=list, dtype=np.float32).fit_transform(terms)
    cosines: Singles = (vectors @ vectors[new].T).toarray()
    cosines[new, np.arange(len(new))] = 0
    nearest = np.sort(cosines, axis=0)[-min(_NEIGHBOURS, len(products))]
    cosines[cosines < np.maximum(nearest, _LEAST_LIKENESS)] = 0
    return cosines


def _terms(name: str, category: str, brand: str) -> list[str]:
    words = "".join(letter if letter.isalpha() else " " for letter in name.casefold()).split()
    labels = {"category": category, "brand": brand}
    return [word for word in words if len(word) > 1] + [
        f"{kind}:{label.casefold()}" for kind, label in labels.items() if label
    ]
