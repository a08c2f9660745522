"""Retail buyers' orders of about 50, beside customers of another kind."""

import numpy as np
import pandas as pd
import pytest

from tests.customers.scoring.ledgers import TODAY, forecast, ledger_of

RETAIL = 600


def buyers(first, people, orders, mean):
    rng = np.random.default_rng(first)
    customer = np.repeat(np.arange(first, first + people), orders)
    days, luck = rng.integers(TODAY, size=len(customer)), rng.lognormal(-0.08, 0.4, len(customer))
    return ledger_of(zip(customer, days, mean * luck, strict=True))


def scores_beside(others):
    return forecast(pd.concat([buyers(0, RETAIL, 2, 50), others])).customers


@pytest.mark.parametrize(
    ("people", "orders", "mean"),
    [(1, 100, 8000), (1, 3, 8000), (30, 4, 2000), (600, 2, 2000), (2000, 2, 5000), (300, 2, 2)],
)
def test_each_population_keeps_its_own_order_value(people, orders, mean):
    others = buyers(RETAIL, people, orders, mean)
    value = scores_beside(others)["order_value"]
    assert value[:RETAIL].mean() == pytest.approx(50, rel=0.05)
    assert value[RETAIL:].mean() == pytest.approx(others["amount"].mean(), rel=0.1)


def test_one_freak_order_is_not_believed():
    value = scores_beside(ledger_of([(0, TODAY, 1e6)]))["order_value"]
    assert value[0] < 1000
    assert value[1:].mean() == pytest.approx(50, rel=0.05)


def test_a_wholesalers_discount_and_many_orders_a_day_are_its_own():
    daily = buyers(RETAIL, 1, 300, 5000).assign(discount=3000.0)
    retail = scores_beside(pd.concat([daily] * 10))[:RETAIL]
    gross = retail["expected_orders"] * retail["order_value"]
    assert retail["expected_sales"].sum() == pytest.approx(gross.sum(), rel=0.02)
    assert retail["expected_orders"].sum() < 1.3 * retail["p_buy"].sum()
