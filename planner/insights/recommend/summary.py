"""What is recommended most, from a sample of the customers."""

from datetime import date

import numpy as np
import pandas as pd

from planner.common.arrays import Ints
from planner.common.progress import Progress
from planner.insights.recommend.model import ProductModel
from planner.insights.recommend.picks import BEST_SELLER, pick
from planner.insights.recommend.results import Favourite, Summary

_SAMPLE, _TOP, _FAVOURITES = 20_000, 3, 10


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
