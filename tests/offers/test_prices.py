from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.rewards import reward as given
from planner.planning.results import Assumption, ExclusionReason
from tests.campaigns.planning.audiences import audience, card, crowd, gains, plan

REMINDER = card()
COUPON = replace(card(percent_off=0.15), name="coupon")
POINTS = replace(card(points=0.02), name="points")


def test_each_person_gets_the_offer_that_earns_most_from_them():
    people = crowd()
    chosen = plan(people, [REMINDER, COUPON]).chosen
    each = np.column_stack([gains(people, REMINDER), gains(people, COUPON)])
    worthwhile = np.flatnonzero(each.max(axis=1) > 0)
    assert chosen["offer"].sort_index().to_dict() == {n: each[n].argmax() for n in worthwhile}
    assert set(chosen["offer"]) == {0, 1}


def test_those_who_would_buy_anyway_get_no_coupon():
    chosen = plan(audience([0.97, 0.5, 0.05] * 9, 200.0), [POINTS, COUPON]).chosen
    assert chosen["offer"].groupby(lambda key: key % 3).mean().to_dict() == {1: 0, 2: 1}


def test_limits_hold_for_those_contacted_and_the_holdout_has_the_same_offers():
    offers = [replace(REMINDER, max_contacts=200), replace(COUPON, setup=20, min_contacts=100)]
    result = plan(crowd(4000), offers, holdout=0.2, budget=400)
    forecast, chosen = result.forecast, result.chosen
    assert 390 < forecast.earnings.cost <= 400
    assert forecast.offer_plans[0].contacts <= 200
    assert chosen.groupby("offer")["held_out"].mean().tolist() == approx([0.2, 0.2], abs=0.05)
    assert forecast.earnings.profit <= forecast.bound < forecast.earnings.profit * 1.005
    assert all(0 < each.alone < forecast.earnings.profit for each in forecast.offer_plans)


def test_a_price_break_applies_to_the_whole_run():
    forecast = plan(crowd(), card(price_breaks=((250, 0.2),))).forecast
    assert forecast.earnings.contacts >= 250
    assert forecast.earnings.cost == approx(0.2 * forecast.earnings.contacts)


def test_too_few_for_a_minimum_run_is_a_reason_not_to_send():
    forecast = plan(crowd(), card(min_contacts=301)).forecast
    assert not forecast.sends
    assert forecast.stopped_by(ExclusionReason.MINIMUM)


def test_a_sponsored_offer_ranks_by_chance_times_payment():
    chosen = plan(audience([0.02, 0.5, 0.2], [900.0, 1, 1]), card(payment=10, lift=0)).chosen
    assert chosen.index.tolist() == [1, 2]
    assert chosen["gain"].tolist() == approx((chosen["p_with"] * 10 - 0.85).tolist())


@pytest.mark.parametrize("reward", [{"percent_off": 0.1}, {"gift": 4}, {"amount_off": 10}])
def test_a_minimum_spend_is_earned_by_the_orders_that_reach_it(reward):
    offer = card(min_spend=60, **reward)
    orders = 50 * np.random.default_rng(0).lognormal(-0.125, 0.5, 200_000)
    forecast = plan(audience([0.3], 50.0), offer, everyone=True).forecast
    redeemers = forecast.earnings.extra_orders + 0.5 * 0.3
    assert forecast.earnings.discounts / redeemers == approx(
        (given(offer, orders) * (orders >= 60)).mean(), rel=0.02
    )


def test_a_split_gives_each_offer_to_the_same_kind_of_people():
    chosen = plan(crowd(3000), [REMINDER, COUPON], split=True).chosen
    by_offer = chosen.groupby("offer")["p_without"].agg(["size", "mean"])
    assert by_offer.iloc[0].tolist() == approx(by_offer.iloc[1].tolist(), rel=0.08)


def test_post_and_email_go_once_to_a_home_and_only_where_they_may():
    email = Offer("e-mail", Channel.EMAIL, 0.01, lift=1)
    open_ = {"destination:email": [0, 1, -1], "destination:mail": [0, 0, 1]}
    people = audience([0.4, 0.3, 0.3], 100.0, household=[0, 0, 1], **open_)
    assert plan(people, [card(lift=1), email]).chosen["offer"].to_dict() == {0: 1, 2: 0}


def test_profit_by_budget_is_what_each_budget_would_earn():
    people, offers = crowd(), [REMINDER, COUPON]
    forecast = plan(people, offers).forecast
    for point in forecast.by_budget:
        earned = plan(people, offers, budget=point.budget).forecast.earnings.profit
        assert point.profit == approx(earned, rel=1e-3)
    assert forecast.by_budget[-1].budget == approx(forecast.earnings.cost)


def test_an_assumed_lift_matters_most():
    forecast = plan(crowd(), REMINDER).forecast
    found = {each.assumption: each for each in forecast.sensitivities}
    assert forecast.sensitivities[0].assumption is Assumption.LIFT
    assert Assumption.USE not in found
    swing = found[Assumption.MARGIN].high - found[Assumption.MARGIN].low
    assert swing == approx(0.1 * (forecast.earnings.extra_sales + 2 * forecast.earnings.later))
