"""Each customer's next products with the reason for each, and what is recommended most."""

from collections.abc import Iterator
from datetime import date

import numpy as np
import pandas as pd

from planner.common.arrays import Ints
from planner.common.progress import Progress, silent
from planner.insights.recommend.history import strongest
from planner.insights.recommend.model import ProductModel
from planner.insights.recommend.results import Favourite, Summary

BEST_SELLER = -1
_CELLS = 4_000_000
_ROWS = 200_000
_SAMPLE, _TOP, _FAVOURITES = 20_000, 3, 10


def pick(
    model: ProductModel, customers: Ints, top: int, progress: Progress = silent
) -> Iterator[pd.DataFrame]:
    """In slices: `place` in `customers`, `rank`, `product`, `because` and `from_text`.

    `because` is the product of theirs that says most for it, or `BEST_SELLER`. Whoever has bought
    nearly everything gets fewer than `top`.
    """
    top = min(top, len(model.products))
    step = min(_CELLS // len(model.products), _ROWS // top)
    for start in range(0, len(customers), step):
        progress("Choosing products", start / len(customers))
        picks = _pick(model, model.history.rows(customers[start : start + step]), top)
        yield picks.assign(place=picks["place"] + start)


def _pick(model: ProductModel, rows: Ints, top: int) -> pd.DataFrame:
    tastes = model.tastes[rows]
    scores = (tastes @ model.weights) * model.trend
    # Whatever nothing speaks for comes after the rest, best seller first.
    np.copyto(scores, -np.arange(len(model.products), dtype=np.float32), where=scores <= 0)
    scores[:, ~model.on_sale] = -np.inf
    scores[model.history.seen[rows][:, model.products].nonzero()] = -np.inf

    best = np.argpartition(-scores, top - 1, axis=1)[:, :top]
    order = np.lexsort((best, -np.take_along_axis(scores, best, 1)))
    best = np.take_along_axis(best, order, 1)
    scores = np.take_along_axis(scores, best, 1)

    owner = np.repeat(np.arange(len(rows)), np.diff(tastes.indptr))
    said = (tastes.data * model.weights[tastes.indices, column[owner]] for column in best.T)
    because = np.column_stack([strongest(tastes, values) for values in said])
    place, rank = np.nonzero(scores > -np.inf)
    best, because, personal = best[place, rank], because[place, rank], scores[place, rank] > 0
    return pd.DataFrame(
        {
            "place": place,
            "rank": rank + 1,
            "product": model.products[best],
            "because": np.where(personal, model.products[because], BEST_SELLER),
            "from_text": personal & model.from_text[because, best],
        }
    )


def summary_of(model: ProductModel, keys: Ints, as_of: date, progress: Progress) -> Summary:
    history = model.history
    sample = np.random.default_rng(0).permutation(keys)[:_SAMPLE]
    picks = pd.concat(pick(model, sample, _TOP, progress))
    times = picks["product"].value_counts().head(_FAVOURITES)
    codes, names = history.products["code"].to_numpy()[times.index], history.titles[times.index]
    personal = (picks["rank"] == 1) & (picks["because"] != BEST_SELLER)
    return Summary(
        as_of=as_of,
        top=_TOP,
        customers=len(keys),
        sampled=len(sample),
        personal=personal.sum() / len(sample),
        products=len(np.unique(history.ages.indices)),
        learned=len(model.products),
        favourites=tuple(map(Favourite, codes, names, times / len(sample))),
    )
