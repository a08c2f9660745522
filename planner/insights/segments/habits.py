"""Each buyer's history in a few numbers."""

import pandas as pd

from planner.insights.segments.results import YEAR


def habits_of(ledger: pd.DataFrame, today: int) -> pd.DataFrame:
    """By customer key, for those with an order up to `today`.

    `ledger` has `customer`, `day`, `amount` and `discount`; a negative amount is a return.
    """
    rows = ledger[ledger["day"] <= today]
    orders = rows[rows["amount"] >= 0]
    each = (
        orders.assign(discounted=orders["discount"] > 0)
        .groupby("customer")
        .agg(
            orders=("day", "size"),
            order_days=("day", "nunique"),
            first_day=("day", "min"),
            last_day=("day", "max"),
            bought=("amount", "sum"),
            discounted=("discounted", "mean"),
        )
    )

    def net(part: pd.DataFrame) -> "pd.Series[float]":
        # Rounded, since equal sums of cents must stay equal whatever order they were added in.
        return part.groupby("customer")["amount"].sum().reindex(each.index, fill_value=0).round(2)

    sales = net(rows)
    return each.assign(
        sales=sales,
        year_sales=net(rows[rows["day"] > today - YEAR]),
        days_since=today - each["last_day"],
        usual_gap=(each["last_day"] - each["first_day"]) / (each["order_days"] - 1).clip(lower=1),
        order_value=each["bought"] / each["orders"],
        returned=((each["bought"] - sales) / each["bought"].clip(lower=0.01)).clip(0, 1),
    )
