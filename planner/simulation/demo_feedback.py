"""Made-up reviews of the demo shop's orders."""

import numpy as np
import pandas as pd

_REVIEWS = 600
_PRAISE = (
    "Lovely {}, and it came quickly.",
    "The {} is excellent. I will order it again.",
    "Great service, and the {} was beautifully packed.",
    "My favourite shop. Wonderful {}.",
    "Very happy with the {}, thank you!",
)
_SHRUGS = ("The {} is fine, nothing special.", "Decent {}, though a little dear.")
_GRIPES = (
    "Late delivery. I waited two weeks for the {}.",
    "Another late delivery, and no tracking for my {}.",
    "The {} arrived damaged, in a crushed box.",
    "Crushed box, and the {} was unusable. Very poor.",
    "I was sent the wrong item instead of the {}.",
    "Still waiting for my refund on the {}. Nobody replies.",
)


def made_up_reviews(orders: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Of the last year's orders. Complaints rise in the Christmas rush; a third give no stars."""
    bought = orders[orders["amount"] > 0]
    lines = bought.iloc[-len(bought) // 3 :].sample(_REVIEWS, random_state=rng)
    rush = lines["date"].str[5:7].isin(["11", "12"]).to_numpy()
    lots = rng.random(_REVIEWS)
    kind = np.select([lots < np.where(rush, 0.3, 0.12), lots > 0.9], [0, 1], 2)
    phrases = [rng.choice((_GRIPES, _SHRUGS, _PRAISE)[n]) for n in kind]
    stars = np.choose(kind, [rng.integers(1, 3, _REVIEWS), 3, rng.integers(4, 6, _REVIEWS)])
    return lines[["customer_id", "date", "product"]].assign(
        rating=np.where(rng.random(_REVIEWS) < 1 / 3, "", stars.astype(str)),
        review=[
            phrase.format(product.partition(",")[0])
            for phrase, product in zip(phrases, lines["product"], strict=True)
        ],
    )
