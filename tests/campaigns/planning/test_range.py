import numpy as np
import pytest
from pytest import approx

from planner.planning.effect import priors
from tests.campaigns.planning.audiences import audience, card, crowd, plan
from tests.campaigns.planning.finished_tests import valued

RUNS = 3000


def drawn(mixture, random):
    shape = random.choice(len(mixture.chance), RUNS, p=mixture.chance)
    values = np.zeros((RUNS, mixture.mean.shape[1]))
    for each in np.unique(shape):
        normal = mixture.mean[each], mixture.covariance[each], (shape == each).sum()
        values[shape == each] = random.multivariate_normal(*normal, check_valid="ignore")
    return shape, values


def campaigns(people, offer, chosen):
    """The extra profit of many campaigns, each in a world drawn from the prior, in which every
    customer's orders are drawn one by one."""
    random, outlook = np.random.default_rng(11), people.outlook
    value = valued(people, offer=offer).take(chosen.to_numpy())
    who, beliefs = value.customers, value.beliefs
    level = random.lognormal(-(outlook.level_error**2) / 2, outlook.level_error, (RUNS, 1))
    swing = level * random.lognormal(-(priors.SWING**2) / 2, priors.SWING, (RUNS, 1))
    shape, x = drawn(beliefs.window, random)
    won = beliefs.works[shape][:, who.cell] * who.assumed + x[:, who.cell] * who.sway
    won = swing * (won + x[:, [priors.POINTS]] * (1 - who.p_without))
    depth = swing * (x[:, priors.DEPTHS] @ who.depths)
    lasting = 1 + drawn(beliefs.aftermath, random)[1] @ who.aftermath
    use = np.clip(random.normal(offer.use, priors.USE_DOUBT, (RUNS, 1)), 0, 1)

    def orders(expected):
        count = random.poisson(np.abs(expected))
        spread = outlook.value_spread**2
        return np.sign(expected) * random.gamma(count / spread, spread)

    buyers, kept = orders(won), 0.5 * who.order_value * lasting
    taking = np.where(won > 0, buyers, use * buyers) + orders(use * level * who.p_without)
    profits = (buyers + depth) * kept - taking * value.reward
    return profits.sum(axis=1) - offer.cash(len(chosen))


@pytest.mark.parametrize(
    ("people", "offer"),
    [
        (crowd(150), card()),
        (crowd(1000), card(setup=50, percent_off=0.1)),
        (crowd(1000, early=0.5, level_error=0.4), card(0.3, amount_off=5)),
    ],
)
def test_the_range_holds_eight_campaigns_in_ten(people, offer):
    result = plan(people, offer)
    said, profits = result.forecast.earnings, campaigns(people, offer, result.chosen.index)
    # A short list often wins no order at all, so many outcomes can tie at the low end.
    near = 0.1 * profits.std()
    assert (profits < said.profit_low - near).mean() < 0.13
    assert (profits < said.profit_low + near).mean() > 0.08
    assert (profits > said.profit_high).mean() == approx(0.1, abs=0.03)
    assert (profits < 0).mean() == approx(said.chance_of_loss, abs=0.04)
    assert profits.mean() == approx(said.profit, abs=0.07 * profits.std())


def test_doubt_about_the_lift_does_not_average_out():
    earnings = plan(audience([0.2] * 50_000, 100.0), card()).forecast.earnings
    assert earnings.profit_low < 0 < earnings.profit
    assert earnings.chance_of_loss > 0.15


def test_a_plan_is_repeatable():
    assert plan(crowd(), card()).forecast == plan(crowd(), card()).forecast
