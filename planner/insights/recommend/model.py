"""Learning what each product says for each other one.

EASE (Steck, "Embarrassingly Shallow Autoencoders for Sparse Data", 2019), with the weights of new
products topped up from their words, and each product raised or lowered by its recent trend.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer

from planner.common.arrays import Ints
from planner.common.progress import Progress, silent
from planner.insights.recommend.history import History, Singles

MOST_PRODUCTS = 4_000
"""The weights are a dense square, so this bounds the memory whatever the catalogue."""
NEW_DAYS = 30
ON_SALE_DAYS = 365
_MOST_NEW = 500
_LEAST_SHARED_BUYERS = 2
_SLICE = 500
_STEP = "Learning what sells together"
_LEAST_LIKENESS = 0.25
_NEIGHBOURS = 20


@dataclass(frozen=True)
class Settings:
    """Chosen by `benchmarks/recommendations.py --tune`, on orders before its test window."""

    ridge: float = 1000
    season: float = 7
    """The half-life, in days, of a purchase as a sign of what is selling."""
    trend_power: float = 0.75
    text_weight: float = 0.01


@dataclass(frozen=True, eq=False)
class ProductModel:
    history: History
    products: Ints
    """The columns of the history that it knows, best seller first."""
    tastes: csr_array
    weights: Singles
    """What having bought a row's product says for a column's."""
    from_text: NDArray[np.bool_]
    """Where a weight owes more to words than to buyers."""
    trend: Singles
    on_sale: NDArray[np.bool_]


def fit(
    history: History, settings: Settings | None = None, progress: Progress = silent
) -> ProductModel:
    settings = settings or Settings()
    progress(_STEP, 0)
    kept = history.weighted()
    buyers, lately = kept.sum(axis=0), history.weighted(settings.season).sum(axis=0)
    age = history.products["age"].to_numpy()
    # In a shop's first weeks everything is new, and so nothing is.
    is_new = (age < NEW_DAYS) & (age.max() >= 2 * NEW_DAYS)
    products, new = _choose(history, lately, is_new)
    tastes = csr_array(kept[:, products])
    weights = _ease(tastes, settings.ridge, progress)

    progress(_STEP, 0.9)
    words = settings.text_weight * _likeness(history.products.iloc[products], new)
    from_text = np.zeros(weights.shape, bool)
    from_text[:, new] = words > weights[:, new].clip(0)
    weights[:, new] += words

    # One buyer at the shop's usual pace keeps a single sale from making a trend.
    usual = lately.sum() / buyers.sum()
    trend = ((lately + usual) / (buyers + 1) / usual) ** settings.trend_power
    on_sale = np.zeros(len(buyers), bool)
    on_sale[history.ages.indices[history.ages.data <= ON_SALE_DAYS]] = True
    return ProductModel(
        history, products, tastes, weights, from_text, trend[products], on_sale[products]
    )


def _choose(history: History, lately: Singles, is_new: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """The products to learn, and the places among them of the new ones."""
    standing = history.weighted(ON_SALE_DAYS / 2).sum(axis=0)
    by_standing = np.argsort(-standing, kind="stable")[: np.count_nonzero(standing)]
    new = by_standing[is_new[by_standing]][:_MOST_NEW]
    others = by_standing[~np.isin(by_standing, new)][: MOST_PRODUCTS - len(new)]
    products = np.concatenate([new, others])
    products = products[np.argsort(-lately[products], kind="stable")]
    return products, np.flatnonzero(np.isin(products, new))


def _ease(kept: csr_array, ridge: float, progress: Progress) -> Singles:
    size = kept.shape[1]
    by_product = kept.T.tocsr()
    gram = np.empty((size, size), np.float32)
    for start in range(0, size, _SLICE):
        progress(_STEP, 0.5 * start / size)
        gram[start : start + _SLICE] = (by_product[start : start + _SLICE] @ kept).toarray()
    unfounded = gram < _LEAST_SHARED_BUYERS
    gram[np.diag_indices(size)] += ridge
    # The transpose of a symmetric matrix is itself, in the layout that LAPACK inverts in place.
    weights: Singles = linalg.inv(gram.T, overwrite_a=True, check_finite=False).T
    weights /= -weights.diagonal().copy()
    np.fill_diagonal(weights, 0)
    # A reason says that customers bought both, so no pair counts in favour unless some did.
    np.minimum(weights, 0, out=weights, where=unfounded)
    return np.ascontiguousarray(weights)


def _likeness(products: pd.DataFrame, new: Ints) -> Singles:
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
