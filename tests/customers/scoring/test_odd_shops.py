"""Everyone gets a finite, non-negative forecast, however little or odd the history."""

import numpy as np
import pytest

from planner.common.errors import InputError
from planner.common.progress import Cancelled
from planner.common.units import day_date
from planner.reports.customers.outlook import track_record
from planner.scoring.forecast import forecast_orders
from tests.customers.scoring.ledgers import TODAY, forecast, ledger_of, steady_shop

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SHOPS = {
    "no orders": [],
    "one order, today": [(0, TODAY, 20)],
    "one customer": [(0, TODAY - ago, 20) for ago in (200, 90, 5)],
    "two customers": [(0, TODAY - 100, 20), (0, TODAY - 3, 25), (1, TODAY - 60, 90)],
    "five customers": [(c, TODAY - 37 * c * n, 10 + c) for c in range(5) for n in range(c + 1)],
    "a month": [(n % 70, TODAY - n % 29, 15 + n % 9) for n in range(120)],
    "all on one day": [(n % 20, TODAY, 15) for n in range(50)],
    "everyone every day": [(c, TODAY - ago, 4) for c in range(40) for ago in range(100)],
    "nobody came back": [(c, TODAY - 3 * c, 30) for c in range(90)],
    "only returns": [(0, TODAY - 9, -20), (1, TODAY, -5)],
    "returned more than bought": [(0, TODAY - 50, 20), (0, TODAY - 9, -90), (1, TODAY, 30)],
    "everything returned": [(0, TODAY - 50, 20), (0, TODAY - 9, -20)],
    "free orders": [(n % 9, TODAY - 11 * n, 0) for n in range(30)],
    "a freak amount": [(0, TODAY - 70, 0.01), (1, TODAY - 40, 1e10), (0, TODAY, 20)],
    "ended decades ago": [(n % 9, TODAY - 11_000 - 11 * n, 20) for n in range(30)],
    "a mistyped year": [(0, -25_000, 20), *((n % 9, TODAY - 11 * n, 20) for n in range(30))],
    "only later orders": [(0, TODAY + 1, 20)],
}


@pytest.mark.parametrize(("days", "lead"), [(7, 0), (30, 42), (365, 365)])
@pytest.mark.parametrize("shop", SHOPS)
def test_every_figure_is_usable(shop, days, lead):
    as_of, start = day_date(TODAY), day_date(TODAY + lead + 1)
    result = forecast_orders(ledger_of(SHOPS[shop]), np.arange(100), as_of, days, start=start)
    scores, outlook = result.customers, result.outlook

    assert scores.index.tolist() == list(range(100))
    assert np.isfinite(scores.to_numpy(float)).all()
    assert (scores.drop(columns="days_since") >= 0).all(axis=None)
    assert (scores["p_buy"] < 1).all()
    assert (scores["expected_orders"] >= scores["p_buy"]).all()
    assert 0 <= outlook.buyers_low <= outlook.buyers <= outlook.buyers_high <= 100
    assert 0 < outlook.level_error < 3
    assert 2 <= len(track_record(outlook)) <= 5


def test_an_empty_workspace_has_an_empty_forecast():
    result = forecast_orders(ledger_of([]), np.arange(0), day_date(TODAY), 30)
    assert result.customers.empty
    assert result.outlook.buyers == result.outlook.buyers_high == 0


def test_a_customer_with_no_orders_ranks_below_most_buyers():
    scores = forecast_orders(steady_shop(500), np.arange(501), day_date(TODAY), 30).customers
    buyers = scores[scores["orders"] > 0]
    assert scores.loc[500, ["orders", "days_since", "rfm"]].tolist() == [0, -1, 0]
    assert 0 < scores.loc[500, "p_buy"] <= buyers["p_buy"].quantile(0.11)


def test_a_return_is_no_purchase_and_lowers_the_order_value():
    orders = [(c, TODAY - ago, 50) for c in range(20) for ago in (90, 60)]
    scores = forecast(ledger_of([*orders, (0, TODAY - 1, -50)])).customers
    assert scores.loc[0, ["orders", "days_since"]].tolist() == [2, 60]
    assert scores.loc[0, "order_value"] < scores.loc[1, "order_value"]


def test_same_day_orders_are_one_visit():
    scores = forecast(ledger_of([(0, TODAY - 9, 10)] * 3 + [(1, TODAY - 9, 30)])).customers
    assert scores["orders"].tolist() == [3, 1]
    assert scores.loc[0, "p_buy"] == pytest.approx(scores.loc[1, "p_buy"], rel=1e-4)


def test_order_value_is_before_discounts_and_sales_are_after():
    ledger = ledger_of((c, TODAY - 20 * n - c, 40) for c in range(20) for n in range(3))
    plain, discounted = forecast(ledger).customers, forecast(ledger.assign(discount=10.0)).customers
    np.testing.assert_allclose(discounted["order_value"], 50)
    np.testing.assert_allclose(discounted["expected_sales"], plain["expected_sales"], rtol=1e-4)


@pytest.mark.parametrize("days", [0, 6, 366])
def test_a_window_out_of_range_is_refused(days):
    with pytest.raises(InputError, match="7 to 365"):
        forecast(ledger_of([(0, TODAY, 20)]), days)


@pytest.mark.parametrize("lead", [-1, 366])
def test_a_start_outside_the_coming_year_is_refused(lead):
    with pytest.raises(InputError, match="in the year after"):
        forecast(ledger_of([(0, TODAY, 20)]), lead=lead)


@pytest.mark.parametrize("month", [0, 13])
def test_a_month_that_is_none_is_refused(month):
    with pytest.raises(InputError, match="1 to 12"):
        forecast(ledger_of([(0, TODAY, 20)]), busy=[month])


def test_progress_only_rises():
    shares = []
    forecast_orders(
        steady_shop(300),
        np.arange(300),
        day_date(TODAY),
        30,
        progress=lambda _, s: shares.append(s),
    )
    assert shares == sorted(shares)
    assert shares[0] == 0 and 0.9 < shares[-1] <= 1


def test_the_work_can_be_cancelled():
    def cancel(step, done):
        if done > 0.2:
            raise Cancelled

    with pytest.raises(Cancelled):
        forecast_orders(steady_shop(300), np.arange(300), day_date(TODAY), 30, progress=cancel)
