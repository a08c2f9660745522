"""The whole forecast, repeated for the shop's last full window from what was known before it."""

import numpy as np

from planner.common.units import day_date
from planner.scoring.network import bundled_network
from planner.scoring.purchases import Purchases
from planner.scoring.ranking import ranking_record, rfm_of
from planner.scoring.results import Backtest
from planner.scoring.shop_model import fit_shop
from planner.scoring.value import order_values

_MOST_CUSTOMERS = 100_000
"""More would double the time of a large shop's forecast, and hardly change the figures."""


def backtest(
    purchases: Purchases, last_day: int, days: int, busy_months: frozenset[int]
) -> Backtest | None:
    """None unless, of the customers known before the window, some ordered in it and some not."""
    sampled = len(purchases) > _MOST_CUSTOMERS
    if sampled:
        purchases = purchases.sample(_MOST_CUSTOMERS)
    cutoff = last_day - days
    bought = purchases.wait_after(cutoff) <= days
    if bought.all() or not bought.any():
        return None

    known = purchases.until(cutoff)
    expected = fit_shop(bundled_network(), known, cutoff, busy_months).expect(cutoff + 1, days)
    later = purchases.total(purchases.paid * (purchases.day > cutoff)) - purchases.returned
    sales = later[purchases.known_by(cutoff)].sum() + known.returned.sum()
    return Backtest(
        cutoff=day_date(cutoff),
        days=days,
        customers=len(known),
        buyers=int(np.sum(bought)),
        forecast_buyers=float(expected.p_buy.sum()),
        sales=float(sales),
        forecast_sales=float(expected.order_days @ order_values(known).day_sales),
        model=ranking_record(expected.p_buy, bought),
        recency=ranking_record(known.day[known.last_row], bought),
        rfm=ranking_record(rfm_of(known).total, bought),
        sampled=sampled,
    )
