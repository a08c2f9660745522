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


@pytest.fixture(scope="module", params=[False, True], ids=["bundled", "adapted"])
def scores(request, ledger):
    table = forecast(ledger, 90, adapt=request.param).customers
    later = window(ledger, 90).groupby("customer")["amount"]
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


@pytest.mark.parametrize("adapt", [False, True])
def test_one_time_buyers_fade(adapt):
    silences = (10, 60, 180, 365, 700)
    probes = ledger_of((10_000 + ago, TODAY - ago, 60) for ago in silences)
    table = forecast(pd.concat([steady_shop(1500), probes]), adapt=adapt).customers
    chances = table.loc[probes["customer"], "p_buy"].to_numpy()
    assert (np.diff(chances) < 0).all()
    assert chances[-1] < chances[0] / 10


def test_a_longer_window_never_lowers_a_chance_or_sales():
    ledger = steady_shop(600)
    tables = [forecast(ledger, days).customers for days in (7, 8, 30, 31, 90, 200, 365)]
    for column in ("p_buy", "expected_sales"):
        assert (np.diff([table[column] for table in tables], axis=0) >= 0).all()


def test_adapting_learns_a_pattern_that_the_bundled_model_has_never_seen():
    bargain_hunters = steady_shop(3000, 1, usual_gap=40, order_value=15, value_spread=0.1)
    big_spenders = steady_shop(3000, 2, usual_gap=400, order_value=200, one_time_share=0.7)
    ledger = pd.concat([bargain_hunters, big_spenders.assign(customer=lambda t: t.customer + 3000)])
    bundled, adapted = (forecast(ledger, 90, adapt=a).customers["p_buy"] for a in (False, True))
    bought = bundled.index.isin(window(ledger, 90)["customer"])
    assert np.mean((adapted - bought) ** 2) < 0.98 * np.mean((bundled - bought) ** 2)


def test_the_range_holds_about_four_times_in_five():
    rng = np.random.default_rng(11)
    held = []
    for _ in range(30):
        shop = random_shop(rng)
        ledger = shop.ledger[shop.ledger["customer"] < 400]
        result = forecast(ledger, today=shop.as_of, adapt=False)
        buyers = result.customers.index.isin(window(ledger, 30, shop.as_of)["customer"]).sum()
        held.append(result.outlook.buyers_low <= buyers <= result.outlook.buyers_high)
    assert 0.65 <= np.mean(held) <= 0.95
