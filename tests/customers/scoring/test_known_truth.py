"""The forecast against what simulated customers went on to do."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from planner.simulation.variety import random_shop
from tests.customers.scoring.ledgers import TODAY, forecast, ledger_of, steady_shop, window


@pytest.fixture(scope="module")
def ledger():
    return steady_shop(6000)


@pytest.fixture(scope="module", params=[0, 120], ids=["at once", "four months on"])
def scores(request, ledger):
    table = forecast(ledger, 90, lead=request.param).customers
    later = window(ledger, 90, TODAY + request.param).groupby("customer")["amount"]
    return table.assign(
        bought=table.index.isin(later.size().index),
        sales=later.sum().reindex(table.index, fill_value=0),
        next_order=later.first(),
    )


def test_chances_are_calibrated_in_every_fifth(scores):
    fifths = scores.groupby(pd.qcut(scores["p_buy"], 5))[["p_buy", "bought"]].mean()
    np.testing.assert_allclose(fifths["p_buy"], fifths["bought"], atol=0.05)


def test_it_ranks_better_than_recency_and_rfm(scores):
    model, recency, rfm = (
        roc_auc_score(scores["bought"], score)
        for score in (scores["p_buy"], -scores["days_since"], scores["rfm"])
    )
    assert model > max(recency, rfm) + 0.005


def test_expected_sales_add_up_to_the_true_total(scores):
    assert scores["expected_sales"].sum() == pytest.approx(scores["sales"].sum(), rel=0.12)


def test_order_value_beats_each_customers_own_average(scores, ledger):
    own = ledger[ledger["day"] <= TODAY].groupby("customer")["amount"].mean()
    model, plain = (
        (value - scores["next_order"]).pow(2).mean() for value in (scores["order_value"], own)
    )
    assert model < plain


def test_one_time_buyers_fade():
    silences = (10, 60, 180, 365, 700)
    probes = ledger_of((10_000 + ago, TODAY - ago, 60) for ago in silences)
    table = forecast(pd.concat([steady_shop(1500), probes])).customers
    chances = table.loc[probes["customer"], "p_buy"].to_numpy()
    assert (np.diff(chances) < 0).all()
    assert chances[-1] < chances[0] / 10


def test_a_longer_window_never_lowers_a_chance_or_sales():
    ledger = steady_shop(600)
    tables = [forecast(ledger, days).customers for days in (7, 8, 30, 31, 90, 200, 365)]
    for column in ("p_buy", "expected_orders", "expected_sales"):
        assert (np.diff([table[column] for table in tables], axis=0) >= 0).all()


@pytest.mark.parametrize("lead", [0, 60])
def test_weekly_regulars_are_expected_to_order_several_times(lead):
    ledger = steady_shop(600, usual_gap=7, regularity=3, lifetime=5000, one_time_share=0)
    scores = forecast(ledger, lead=lead).customers
    later = window(ledger, 30, TODAY + lead)
    later = later[later["customer"].isin(scores.index)]

    assert (scores["expected_orders"] >= scores["p_buy"]).all()
    assert scores["expected_orders"].sum() == pytest.approx(len(later), rel=0.1)
    np.testing.assert_allclose(
        scores["expected_orders"] * scores["order_value"], scores["expected_sales"]
    )


@pytest.mark.parametrize("lead", [0, 180])
def test_the_range_holds_about_four_times_in_five(lead):
    rng = np.random.default_rng(11)
    held = []
    for _ in range(40):
        shop = random_shop(rng)
        result = forecast(shop.ledger, today=shop.as_of, lead=lead)
        later = window(shop.ledger, 30, shop.as_of + lead)
        buyers = result.customers.index.isin(later["customer"]).sum()
        held.append(result.outlook.buyers_low <= buyers <= result.outlook.buyers_high)
    assert 0.65 <= np.mean(held) <= 0.95
