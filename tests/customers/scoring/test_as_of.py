"""A score depends on what was known by the as-of date, and on nothing else."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.customers.scoring.ledgers import TODAY, forecast, ledger_of, steady_shop


@pytest.mark.parametrize("lead", [0, 42])
def test_later_orders_and_returns_change_nothing(lead):
    ledger = steady_shop(900)
    past = ledger[ledger["day"] <= TODAY]
    returns = ledger_of((customer, TODAY + 1, -500) for customer in past["customer"].unique())

    blind = forecast(past, lead=lead, check=True)
    tempted = forecast(pd.concat([ledger, returns]), lead=lead, check=True)

    assert tempted.outlook == blind.outlook
    pd.testing.assert_frame_equal(tempted.customers, blind.customers, check_exact=True)


def test_an_order_on_the_as_of_date_counts():
    scores = forecast(ledger_of([(1, TODAY - 40, 20), (1, TODAY, 20)])).customers
    assert scores.loc[1, ["orders", "days_since", "usual_gap"]].tolist() == [2, 0, 40]


def test_row_order_and_customer_numbers_change_nothing():
    ledger = steady_shop(600)
    renumbered = ledger.sample(frac=1, random_state=0).assign(customer=lambda t: 999 - t.customer)
    np.testing.assert_allclose(
        forecast(renumbered).customers[::-1], forecast(ledger).customers, rtol=1e-5
    )


def test_the_backtest_is_the_forecast_that_would_have_been_made_then():
    ledger = steady_shop(900)
    test = forecast(ledger, check=True).outlook.backtest
    then = forecast(ledger, today=TODAY - 30)
    later = ledger[ledger["day"].between(TODAY - 29, TODAY)]
    later = later[later["customer"].isin(then.customers.index)]

    assert test.customers == len(then.customers)
    assert test.forecast_buyers == pytest.approx(then.outlook.buyers, rel=1e-4)
    assert test.forecast_sales == pytest.approx(then.outlook.sales, rel=1e-4)
    assert test.buyers == later["customer"].nunique()
    assert test.sales == pytest.approx(later["amount"].sum())


def test_a_large_shop_is_backtested_on_a_sample(monkeypatch):
    ledger = steady_shop(1500)
    whole = forecast(ledger, check=True).outlook
    monkeypatch.setattr("planner.scoring.backtest._MOST_CUSTOMERS", 500)
    outlook = forecast(ledger, check=True).outlook

    assert outlook.backtest.sampled and not whole.backtest.sampled
    assert 450 < outlook.backtest.customers <= 500
    assert replace(outlook, backtest=whole.backtest) == whole


def test_scoring_in_batches_changes_nothing(monkeypatch):
    ledger = steady_shop(400)
    ledger = pd.concat([ledger, ledger[::7].assign(amount=-10.0)])
    whole = forecast(ledger).customers
    monkeypatch.setattr("planner.scoring.shop_model._BATCH", 37)
    np.testing.assert_allclose(forecast(ledger).customers, whole, rtol=1e-4)


def test_an_old_export_lowers_chances_and_widens_the_range():
    ledger = steady_shop(900).query(f"day <= {TODAY}")
    fresh, stale = forecast(ledger).outlook, forecast(ledger, today=TODAY + 200).outlook
    assert stale.buyers < fresh.buyers
    assert stale.level_error > 2 * fresh.level_error
