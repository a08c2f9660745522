"""A simulated shop does what its traits say."""

import numpy as np
import pandas as pd
import pytest

from planner.simulation.shop import ShopTraits, simulate_ledger
from planner.simulation.variety import FOLLOW_UP, random_shop

DAYS = 600


def cohort(**changes):
    """2,000 alike customers who arrive on day 0, never leave, and order every 30 days."""
    traits = {
        "arrivals": np.r_[1.0, np.zeros(DAYS - 1)],
        "demand": np.ones(DAYS),
        "usual_gap": 30,
        "rate_spread": 0,
        "lifetime": 1e9,
        "one_time_share": 0,
    }
    return simulate_ledger(ShopTraits(2000, **traits | changes), np.random.default_rng(0))


def test_customers_order_at_their_rate():
    assert len(cohort()) / 2000 == pytest.approx(1 + DAYS / 30, rel=0.02)


@pytest.mark.parametrize("regularity", [1, 9])
def test_regularity_is_the_gamma_shape_of_the_gaps(regularity):
    gaps = cohort(regularity=regularity).groupby("customer")["day"].diff()
    assert gaps.std() / gaps.mean() == pytest.approx(regularity**-0.5, rel=0.05)


def test_demand_scales_orders():
    day = cohort(demand=np.repeat([1.0, 2.0], DAYS // 2))["day"]
    assert day.between(400, 599).sum() / day.between(50, 249).sum() == pytest.approx(2, rel=0.05)


def test_one_time_buyers_never_return():
    orders = cohort(one_time_share=0.4).groupby("customer").size()
    assert (orders == 1).mean() == pytest.approx(0.4, abs=0.04)


def test_customers_leave_at_their_rate():
    day = cohort(lifetime=200, lifetime_spread=0)["day"]
    kept = day.between(250, 449).sum() / day.between(50, 249).sum()
    assert kept == pytest.approx(np.exp(-1), rel=0.1)


@pytest.mark.parametrize("seed", range(8))
def test_a_random_shop_is_a_valid_ledger_that_its_seed_repeats(seed):
    shop, again = (random_shop(np.random.default_rng(seed)) for _ in range(2))
    pd.testing.assert_frame_equal(shop.ledger, again.ledger)
    assert shop.ledger["day"].is_monotonic_increasing
    assert shop.ledger["day"].min() <= shop.as_of
    assert shop.ledger["day"].max() <= shop.as_of + FOLLOW_UP
    assert (shop.ledger["amount"] > 0).all()
