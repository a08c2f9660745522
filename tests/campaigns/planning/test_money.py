import numpy as np
import pytest
from pytest import approx

from planner.planning.effect.basis import Assumed
from planner.planning.effect.money import OfferValue
from tests.campaigns.planning.audiences import audience, card, crowd, gains, plan


def valued(offer, p_buy=0.2, value=100.0, **columns):
    return OfferValue.of(offer, 0.5, audience([p_buy], value, **columns).people, Assumed())


def test_a_worked_example():
    # Odds of 1:4 doubled are 1:2, so 2/15 of an order is won and 2/15 + 1/10 use the code.
    one = valued(card(percent_off=0.1))
    chances = one.effect.at(2)
    assert chances.p_with == approx([1 / 3])
    assert one.discounts(chances) == approx([2.3333], abs=1e-4)
    assert one.gain(chances) == approx([6.6667 - 2.3333 - 0.85], abs=1e-3)


def test_the_lift_acts_on_the_first_days_only():
    # 1 − 0.5 × (2/3) / 0.8
    assert valued(card(), 0.5, p_early=0.2).effect.at(2).p_with == approx([7 / 12])


def test_a_contact_that_harms_still_gives_discounts():
    # Odds of 1:4 halved are 1:8: 4/45 of an order is lost, and half of the 1/9 left use the code.
    one = valued(card(amount_off=9))
    assert one.gain(one.effect.at(0.5)) == approx([-50 * 4 / 45 - 0.5 - 0.85])


@pytest.mark.parametrize("certain", [0.0, 1.0])
def test_nothing_is_won_from_a_certainty(certain):
    one = valued(card(), certain)
    assert one.gain(one.effect.expected()) == approx([-0.85])


def test_a_discount_is_never_more_than_the_order():
    assert valued(card(amount_off=10), value=6.0).discount == approx([6])


@pytest.mark.parametrize(
    ("offer", "ratio"),
    [
        (card(), 1.3),
        (card(percent_off=0.1), 1.605),
        (card(amount_off=15), 1.799),
        (card(percent_off=0.7), 3.611),
        (card(percent_off=0.1, lift=0.3), 1.3),
    ],
)
def test_the_prior_has_the_stated_mean(offer, ratio):
    rare = 1e-7  # For a rare order, the ratio of chances is the ratio of odds.
    assert valued(offer, rare).effect.expected().p_with / rare == approx([ratio], abs=1e-3)


@pytest.mark.parametrize("early", [1.0, 0.4])
@pytest.mark.parametrize(
    "offer",
    [card(), card(percent_off=0.15, use=0.2), card(amount_off=30, use=1), card(lift=-0.2)],
)
def test_every_gain_matches_the_formula(offer, early):
    people = crowd(early=early)
    chosen = plan(people, offer, margin=0.6, everyone=True).chosen
    assert np.allclose(chosen["gain"].sort_index(), gains(people, offer, margin=0.6), atol=1e-5)


def test_the_figures_add_up():
    forecast = plan(crowd(), card(setup=20, percent_off=0.05), holdout=0.2).forecast
    total = forecast.earnings
    assert total.cost == approx(total.contacts * 0.85 + 20)
    assert total.profit == approx(total.extra_sales * 0.5 - total.discounts - total.cost)
    assert total.contacts + forecast.holdout + sum(p.customers for p in forecast.left_out) == 300
    assert sum(part.profit for part in forecast.segments) - 20 == approx(total.profit)
