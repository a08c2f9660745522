"""What a made-up shop's customers do when a campaign reaches them."""

from datetime import date, timedelta

import numpy as np
import pandas as pd


def with_response(
    orders: pd.DataFrame,
    contacted: pd.DataFrame,
    delivery: date,
    days: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """`DemoShop.orders`, with the orders that a campaign wins and the discounts that it gives.

    `contacted` is indexed by customer id, with `p_without`, and the true `odds_ratio`,
    `percent_off` and `use` of their offer.
    """
    within = orders["date"].between(str(delivery), str(delivery + timedelta(days - 1)))
    buyers = orders.loc[within & (orders["amount"] > 0), "customer_id"]
    # Raising the odds r-fold leaves 1 / (1 + p(r − 1)) of those who would not have ordered.
    swayed = 1 - 1 / (1 + contacted["p_without"] * (contacted["odds_ratio"] - 1))
    anyway = contacted.index.isin(buyers)
    lots = rng.random(len(contacted))
    won = _repeat_orders(orders, contacted.index[~anyway & (lots < swayed)], delivery, days, rng)

    redeeming = contacted.index[anyway & (lots < contacted["use"])]
    first = orders[within & (orders["amount"] > 0)].drop_duplicates("customer_id")
    redeemed = [*first.loc[first["customer_id"].isin(redeeming), "order_id"], *won["order_id"]]
    orders = pd.concat([orders, won], ignore_index=True)
    off = (
        orders["customer_id"].map(contacted["percent_off"]).where(orders["order_id"].isin(redeemed))
    )
    given = (orders["amount"] * off.fillna(0)).round(2)
    return orders.assign(
        amount=(orders["amount"] - given).round(2),
        discount=(orders["discount"] + given.clip(lower=0)).round(2),
    ).sort_values("date", kind="stable")


def _repeat_orders(
    orders: pd.DataFrame,
    people: "pd.Index[str]",
    delivery: date,
    days: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """Each buys their last basket again, mostly soon after the delivery."""
    past = orders[(orders["date"] < str(delivery)) & (orders["amount"] > 0)]
    last = past[past["customer_id"].isin(people)].drop_duplicates("customer_id", keep="last")
    waits = (days * rng.beta(1, 2.5, len(last))).astype(int).tolist()
    dates = dict(zip(last["order_id"], (str(delivery + timedelta(w)) for w in waits), strict=True))
    lines = past[past["order_id"].isin(dates)]
    return lines.assign(
        date=lines["order_id"].map(dates),
        order_id=lines["order_id"] + f"-{delivery:%m%d}",
        amount=lines["amount"] + lines["discount"],
        discount=0.0,
    )
