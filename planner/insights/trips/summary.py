"""What each kind of trip looks like, and which is usual for each customer."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from planner.insights.trips.baskets import Baskets
from planner.insights.trips.results import TripType


def summarise(
    baskets: Baskets, orders: pd.DataFrame, kinds: NDArray[np.object_]
) -> tuple[tuple[TripType, ...], pd.DataFrame]:
    """`orders` is indexed by basket, with `customer` (0 for nobody), `day` and `amount`."""
    codes, names = pd.factorize(kinds, sort=True)
    trips = baskets.totals.join(orders).assign(kind=codes)[kinds != ""]
    usual = _usual(trips[trips["customer"] > 0])
    followers = np.bincount(usual["kind"], minlength=len(names))
    cell_kinds = codes[baskets.cells["row"]]

    def described(kind: int) -> TripType:
        members = trips[trips["kind"] == kind]
        held = baskets.cells.loc[cell_kinds == kind, "place"].value_counts().sort_index()
        commonest = held.nlargest(3)
        return TripType(
            name=str(names[kind]),
            baskets=len(members),
            customers=int(followers[kind]),
            items=float(members["items"].median()),
            value=float(members["amount"].median()),
            with_returns=float((members["returns"] > 0).mean()),
            departments=tuple(
                (baskets.departments[place], int(count) / len(members))
                for place, count in zip(commonest.index, commonest, strict=True)
            ),
        )

    types = tuple(map(described, trips["kind"].value_counts().index))
    usual.insert(0, "usual_trip", pd.Series(names[usual.pop("kind")], usual.index, dtype=str))
    return types, usual


def _usual(trips: pd.DataFrame) -> pd.DataFrame:
    """The commonest kind; of several, the latest."""
    each = trips.groupby(["customer", "kind"])["day"].agg(["size", "max"]).reset_index()
    each["baskets"] = each.groupby("customer")["size"].transform("sum")
    usual = each.sort_values(["size", "max"], kind="stable").drop_duplicates(
        "customer", keep="last"
    )
    usual = usual.assign(share=usual["size"] / usual["baskets"]).set_index("customer").sort_index()
    return usual[["kind", "baskets", "share"]]
