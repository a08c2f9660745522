"""Each customer's chance of ordering, order value and expected sales."""

from datetime import date

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from planner.common.progress import Progress, part, silent
from planner.common.threads import alongside
from planner.common.units import day_number
from planner.domain.rfm import Rfm
from planner.domain.segments import NO_ORDERS, SEGMENTS
from planner.domain.terms import MAX_DAYS, require_window
from planner.scoring.backtest import backtest
from planner.scoring.level import buyers_range
from planner.scoring.purchases import Integers, Purchases, Reals, read_ledger
from planner.scoring.ranking import rfm_of
from planner.scoring.results import Backtest, OrderForecast, Outlook
from planner.scoring.shop_model import fit_shop, observed_until
from planner.scoring.value import OrderValues, order_values

_NEWCOMER_YEARLY_CHANCE = 0.03
"""Assumed: an order history cannot show how often people with no orders place a first one."""
_UNKNOWN_LEVEL_ERROR = 1.0


def forecast_orders(
    ledger: pd.DataFrame,
    customers: Integers,
    as_of: date,
    days: int,
    *,
    adapt: bool = True,
    check: bool = True,
    progress: Progress = silent,
) -> OrderForecast:
    """Forecasts the `days` after `as_of` for `customers`, which are sorted keys.

    `ledger` has a row per order or return (a negative `amount`), with the columns `customer`,
    `day`, `amount` and `discount`. Rows after `as_of` are ignored. Without `adapt`, nothing is
    fitted to the shop's earlier windows. Without `check`, there is no backtest.
    """
    require_window(days)
    # The matrices are small: more threads gain little, and spin when other work holds the cores.
    with threadpool_limits(limits=1, user_api="blas"):
        return _forecast(ledger, customers, as_of, days, adapt, check, progress)


def _forecast(
    ledger: pd.DataFrame,
    customers: Integers,
    as_of: date,
    days: int,
    adapt: bool,
    check: bool,
    progress: Progress,
) -> OrderForecast:
    progress("Reading your orders", 0)
    today = day_number(as_of)
    purchases = read_ledger(ledger, today)
    p_buy: Reals = np.zeros(0)
    order_days: Reals = np.zeros(0)
    error, own_windows = _UNKNOWN_LEVEL_ERROR, 0

    def checked(progress: Progress) -> Backtest | None:
        if not (check and len(purchases)):
            return None
        return backtest(purchases, observed_until(purchases, today), days, adapt, progress)

    with (
        alongside(checked) as record,
        alongside(lambda _: (order_values(purchases), rfm_of(purchases))) as habits,
    ):
        if len(purchases):
            model = fit_shop(purchases, today, adapt, part(progress, 0.1, 0.4))
            expected = model.expect(purchases, days, part(progress, 0.4, 0.85))
            p_buy, order_days = expected.p_buy, expected.order_days
            error = model.level_error(p_buy, days)
            own_windows = model.adaptation.windows if model.adaptation else 0
        progress("Ranking your customers", 0.85)
        values, rfm = habits.result()
        table = _table(customers, purchases, today, days, p_buy, order_days, values, rfm)
        progress("Checking the forecast against your past", 0.95)
        tested = record.result()
    chances = table["p_buy"].to_numpy()
    low, high = buyers_range(chances, error)
    outlook = Outlook(
        as_of=as_of,
        days=days,
        own_windows=own_windows,
        buyers=float(chances.sum()),
        buyers_low=low,
        buyers_high=high,
        sales=float(table["expected_sales"].sum()),
        level_error=error,
        value_spread=values.spread,
        backtest=tested,
    )
    return OrderForecast(outlook, table)


def _table(
    customers: Integers,
    purchases: Purchases,
    today: int,
    days: int,
    p_buy: Reals,
    order_days: Reals,
    values: OrderValues,
    rfm: Rfm,
) -> pd.DataFrame:
    position = np.searchsorted(customers, purchases.keys)

    def column(known: Reals | Integers, otherwise: float) -> np.ndarray:
        filled = np.full(len(customers), otherwise, dtype=known.dtype)
        filled[position] = known
        return filled

    newcomer = _newcomer_chance(p_buy, days)
    first, last = purchases.day[purchases.first_row], purchases.day[purchases.last_row]
    columns = {
        "p_buy": column(p_buy, newcomer),
        "order_value": column(values.order_value, values.first_order_value),
        "expected_sales": column(
            order_days * values.day_sales, newcomer * values.first_order_sales
        ),
        "orders": column(purchases.total(purchases.orders).astype(np.int64), 0),
        "days_since": column(today - last, -1),
        "usual_gap": column((last - first) / np.maximum(purchases.order_days - 1, 1), 0),
        "rfm": column(rfm.total, 0),
        "segment": column(rfm.segments, list(SEGMENTS).index(NO_ORDERS)),
    }
    return pd.DataFrame(columns, index=pd.Index(customers, name="customer"))


def _newcomer_chance(p_buy: Reals, days: int) -> float:
    """Never above the chance of the shop's least promising tenth of past buyers."""
    assumed = 1 - (1 - _NEWCOMER_YEARLY_CHANCE) ** (days / MAX_DAYS)
    return float(min(assumed, np.quantile(p_buy, 0.1)) if len(p_buy) else assumed)
