"""Each customer's chance of ordering, order value, and expected orders and sales."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from planner.common import figures
from planner.common.entry import require
from planner.common.progress import Progress, part, silent
from planner.common.threads import alongside
from planner.common.units import day_number
from planner.domain.segments import NO_ORDERS, SEGMENTS
from planner.domain.terms import MAX_DAYS, require_window
from planner.scoring.backtest import backtest
from planner.scoring.level import buyers_range
from planner.scoring.network import bundled_network
from planner.scoring.purchases import Integers, Purchases, Reals, read_ledger
from planner.scoring.ranking import rfm_of
from planner.scoring.results import OrderForecast, Outlook, SeasonSource
from planner.scoring.seasonality import YEAR
from planner.scoring.shop_model import Expectations, ShopModel, fit_shop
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
    start: date | None = None,
    busy_months: frozenset[int] = frozenset(),
    check: bool = True,
    progress: Progress = silent,
) -> OrderForecast:
    """One window: see `fit_forecaster` and `Forecaster.window`. `check` adds the backtest."""
    _first_day(as_of, days, start)
    fitted = fit_forecaster(ledger, customers, as_of, busy_months, part(progress, 0, 0.6))
    forecast = fitted.window(days, start, part(progress, 0.6, 0.9))
    if not (check and fitted.model):
        return forecast
    with _one_blas_thread():
        last_day = fitted.model.profile.demand.today
        progress("Checking the forecast against your past", 0.95)
        tested = backtest(fitted.purchases, last_day, days, busy_months)
    return replace(forecast, outlook=replace(forecast.outlook, backtest=tested))


@dataclass(frozen=True)
class Forecaster:
    as_of: date
    purchases: Purchases
    model: ShopModel | None
    """None before the first order."""
    values: OrderValues
    season_source: SeasonSource
    histories: pd.DataFrame
    """The columns of `OrderForecast.customers` that are the same for every window."""
    buyers: Integers
    """The row there of each customer in `purchases`."""

    def window(
        self, days: int, start: date | None = None, progress: Progress = silent
    ) -> OrderForecast:
        """The `days` from `start`: by default the day after the as-of date, at most a year on."""
        start = _first_day(self.as_of, days, start)
        expected, error = Expectations(np.zeros(0), np.zeros(0)), _UNKNOWN_LEVEL_ERROR
        if self.model:
            with _one_blas_thread():
                expected = self.model.expect(day_number(start), days, progress)
            error = self.model.level_error(day_number(start), days, expected.p_buy)

        def column(known: Reals, otherwise: float) -> np.ndarray:
            return _column(len(self.histories), self.buyers, known, otherwise)

        values, newcomer = self.values, _newcomer_chance(expected.p_buy, days)
        p_buy = column(expected.p_buy, newcomer)
        sales = column(expected.order_days * values.day_sales, newcomer * values.first_order_sales)
        orders = column(expected.order_days * values.orders_a_day, newcomer)
        low, high = buyers_range(p_buy, error)
        outlook = Outlook(
            as_of=self.as_of,
            days=days,
            buyers=float(p_buy.sum()),
            buyers_low=low,
            buyers_high=high,
            sales=float(sales.sum()),
            level_error=error,
            value_spread=values.spread,
            backtest=None,
            start=start,
            season_source=self.season_source,
        )
        table = self.histories.assign(p_buy=p_buy, expected_orders=orders, expected_sales=sales)
        return OrderForecast(outlook, table)


def fit_forecaster(
    ledger: pd.DataFrame,
    customers: Integers,
    as_of: date,
    busy_months: frozenset[int] = frozenset(),
    progress: Progress = silent,
) -> Forecaster:
    """For `customers`, which are sorted keys.

    `ledger` has a row per order or return (a negative `amount`), with the columns `customer`,
    `day`, `amount` and `discount`. Rows after `as_of` are ignored. `busy_months` are the owner's
    word, 1 for January, which the shop's own past years outweigh.
    """
    require(busy_months <= set(range(1, 13)), "A busy month must be from 1 to 12.")
    busy_months = busy_months if len(busy_months) < 12 else frozenset()
    progress("Reading your orders", 0)
    today = day_number(as_of)
    purchases, model = read_ledger(ledger, today), None
    with (
        _one_blas_thread(),
        alongside(lambda _: (order_values(purchases), rfm_of(purchases))) as worth,
    ):
        if len(purchases):
            model = fit_shop(
                bundled_network(), purchases, today, busy_months, part(progress, 0.2, 1)
            )
        values, rfm = worth.result()

    buyers = np.searchsorted(customers, purchases.keys)
    first, last = purchases.day[purchases.first_row], purchases.day[purchases.last_row]
    columns: dict[str, tuple[Reals | Integers, float]] = {
        "order_value": (values.order_value, values.first_order_value),
        "orders": (purchases.total(purchases.orders).astype(np.int64), 0),
        "days_since": (today - last, -1),
        "usual_gap": ((last - first) / np.maximum(purchases.order_days - 1, 1), 0),
        "rfm": (rfm.total, 0),
        "segment": (rfm.segments, list(SEGMENTS).index(NO_ORDERS)),
    }
    histories = pd.DataFrame(
        {name: _column(len(customers), buyers, *column) for name, column in columns.items()},
        index=pd.Index(customers, name="customer"),
    )
    source = SeasonSource.OWNER if busy_months else SeasonSource.NONE
    if model and model.profile.history >= YEAR - 7:
        source = SeasonSource.HISTORY
    return Forecaster(as_of, purchases, model, values, source, histories, buyers)


def _first_day(as_of: date, days: int, start: date | None) -> date:
    require_window(days)
    start = start or as_of + timedelta(1)
    require(
        0 < (start - as_of).days <= YEAR + 1,
        f"The window must start in the year after the as-of date, {figures.day(as_of)}.",
    )
    return start


def _one_blas_thread() -> threadpool_limits:
    """The matrices are small: more threads gain little, and spin when the cores are busy."""
    return threadpool_limits(limits=1, user_api="blas")


def _column(size: int, rows: Integers, known: Reals | Integers, otherwise: float) -> np.ndarray:
    filled = np.full(size, otherwise, dtype=known.dtype)
    filled[rows] = known
    return filled


def _newcomer_chance(p_buy: Reals, days: int) -> float:
    """Never above the chance of the shop's least promising tenth of past buyers."""
    assumed = 1 - (1 - _NEWCOMER_YEARLY_CHANCE) ** (days / MAX_DAYS)
    return float(min(assumed, np.quantile(p_buy, 0.1)) if len(p_buy) else assumed)
