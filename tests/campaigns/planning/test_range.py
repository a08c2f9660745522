import numpy as np
import pytest
from pytest import approx

from tests.campaigns.planning.audiences import (
    audience,
    card,
    centre,
    chance_with,
    crowd,
    discount,
    plan,
    working_ratio,
)

RUNS = 3000


def campaigns(people, offer, chosen):
    """The extra profit of many campaigns, in which each customer orders or does not."""
    random, outlook = np.random.default_rng(11), people.outlook
    level = random.lognormal(-(outlook.level_error**2) / 2, outlook.level_error, RUNS)
    works, deviate = random.random(RUNS) > 0.15, random.normal(size=RUNS)
    profit = np.full(RUNS, -(len(chosen) * offer.cost + offer.setup))
    for person in people.people.loc[chosen].itertuples():
        p, q = 1 - (1 - person.p_buy) ** level, 1 - (1 - person.p_early) ** level
        ratio = np.where(works, working_ratio(centre(offer, person.order_value), deviate), 1)
        whim = random.random(RUNS)
        anyway, contacted = whim < p, whim < chance_with(p, q, ratio)
        size = random.gamma(outlook.value_spread**-2, outlook.value_spread**2, RUNS)
        redeems = contacted & (~anyway | (random.random(RUNS) < offer.use))
        off = discount(offer, person.order_value) * (size if offer.percent_off else 1)
        profit += (1.0 * contacted - anyway) * person.order_value * size * 0.5 - redeems * off
    return profit


@pytest.mark.parametrize(
    ("people", "offer"),
    [
        (crowd(60), card()),
        (crowd(1000), card(setup=50, percent_off=0.1)),
        (crowd(1000, early=0.5, level_error=0.4), card(0.3, amount_off=5)),
    ],
)
def test_the_range_holds_eight_campaigns_in_ten(people, offer):
    result = plan(people, offer)
    said, profits = result.forecast.earnings, campaigns(people, offer, result.chosen.index)
    # A short list often wins no order at all, so many outcomes can tie at the low end.
    assert (profits < said.profit_low - 1e-6).mean() < 0.13
    assert (profits < said.profit_low + 1e-6).mean() > 0.07
    assert (profits > said.profit_high).mean() == approx(0.1, abs=0.03)
    assert (profits < 0).mean() == approx(said.chance_of_loss, abs=0.03)
    assert profits.mean() == approx(said.profit, abs=0.07 * profits.std())


def test_doubt_about_the_lift_does_not_average_out():
    earnings = plan(audience([0.2] * 50_000, 100.0), card()).forecast.earnings
    assert earnings.profit_low < 0 < earnings.profit
    assert earnings.chance_of_loss > 0.15


def test_a_plan_is_repeatable():
    assert plan(crowd(), card()).forecast == plan(crowd(), card()).forecast
