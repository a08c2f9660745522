from dataclasses import replace

import numpy as np
import pytest

from planner.common.figures import Money
from planner.domain.channel import Channel
from planner.domain.terms import Terms
from planner.planning.candidates import Candidates
from planner.planning.plan import make_plan
from planner.planning.test_design.design import LEAST_HOLDOUT, design
from planner.reports.campaigns import plan_details
from tests.campaigns.planning.audiences import card
from tests.campaigns.planning.finished_tests import contacts, learned, shop

SHOP, SMALL = shop(), shop(2000)
RECENT = replace(SHOP, people=SHOP.people[SHOP.people["days_since"] <= 90])


def designed(people, offers=None, seed=1, **terms):
    candidates = Candidates.of(people, offers or [card()], Terms(0.5))
    return candidates, design(candidates, Terms(0.5, **terms), seed)


def profit(candidates, choice):
    return candidates.profit(choice.offer, choice.contacted)


def after(people, *tables, **options):
    return replace(people, lessons=learned(*tables, **options))


@pytest.mark.parametrize(
    "terms", [{"holdout": 0.2}, {"holdout": 0}, {"everyone": True}, {"split": True}, {"model": "m"}]
)
def test_some_terms_rule_out_exploring(terms):
    _, plan = designed(SMALL, [card(), replace(card(0.9), name="letter")], **terms)
    assert plan.choice is plan.plain
    assert plan.share == terms.get("holdout", plan.share)


def test_a_first_campaign_explores_at_a_bounded_cost():
    candidates, plan = designed(SHOP)
    choice = plan.choice
    assert (choice.contacted & ~plan.plain.chosen).any()
    assert choice.chosen[plan.plain.chosen].all()
    assert ((choice.probability > 0) & (choice.probability < 1))[choice.chosen].all()
    assert 0.6 < profit(candidates, choice) / profit(candidates, plan.plain) < 1


def test_a_large_shop_spends_a_smaller_share_on_exploring():
    shares = []
    for people in (SHOP, shop(320_000)):
        candidates, plan = designed(people)
        shares.append(1 - profit(candidates, plan.choice) / profit(candidates, plan.plain))
    assert 0 < shares[1] < shares[0] / 2.5


def test_the_recorded_probabilities_are_those_of_the_lots():
    choices = [designed(SMALL, seed=seed)[1].choice for seed in range(40)]
    sent = np.concatenate([choice.contacted[choice.chosen] for choice in choices])
    recorded = np.concatenate([choice.probability[choice.chosen] for choice in choices])
    for part in (recorded < 0.3, (recorded >= 0.3) & (recorded < 0.6), recorded >= 0.6):
        assert sent[part].mean() == pytest.approx(recorded[part].mean(), abs=0.02)


def test_a_household_has_one_lot():
    people = shop(2000, household=np.arange(2000) // 2)
    candidates, plan = designed(people, [replace(card(), channel=Channel.EMAIL)])
    lots = candidates.people.assign(held=plan.choice.held, sent=plan.choice.probability)
    homes = lots[plan.choice.chosen].groupby("household")
    assert plan.choice is not plan.plain
    assert homes.size().max() == 2
    assert (homes[["held", "sent"]].nunique() == 1).all(axis=None)


@pytest.mark.parametrize("seed", range(16))
def test_no_limit_is_broken_and_a_profit_is_kept(seed):
    random = np.random.default_rng(seed)
    offers = [
        replace(
            card(percent_off=off, setup=random.choice([0, 60]), price_breaks=((200, 0.6),)),
            name=name,
            min_contacts=random.choice([0, 50, 150]),
            max_contacts=random.choice([None, 150, 260]),
        )
        for name, off in [("card", 0), ("coupon", 0.1)][: 1 + seed % 2]
    ]
    budget = random.choice([120, 200, 400, 5000])
    cap = random.choice([None, 0, 40, 150])
    candidates, plan = designed(shop(800), offers, seed, budget=budget, discount_cap=cap)
    lists = candidates.lists(plan.choice.offer, plan.choice.contacted)
    assert cap is None or sum(each.expected.discounts.sum() for each in lists) <= cap
    counts = [len(each) for each in candidates.lists(plan.choice.offer, plan.choice.contacted)]
    runs = list(zip(offers, counts, strict=True))
    assert sum(offer.cash(count) for offer, count in runs) <= budget + 1e-6
    assert all(not n or offer.min_contacts <= n <= (offer.max_contacts or n) for offer, n in runs)
    assert (profit(candidates, plan.choice) > 0) == (profit(candidates, plan.plain) > 0)


def test_a_first_campaign_that_pays_with_nobody_is_not_sent():
    assert not designed(SMALL, [card(30)])[1].choice.contacted.any()


def test_ample_evidence_ends_exploring_and_leaves_the_least_holdout():
    _, plan = designed(after(SHOP, *(contacts(SHOP, 1.8, seed=seed) for seed in range(4))))
    assert plan.choice is plan.plain
    assert plan.share == LEAST_HOLDOUT < designed(SHOP)[1].share


def test_an_offer_that_failed_with_everybody_is_dropped_until_the_test_is_old():
    failed = [contacts(SHOP, 0.9, seed=seed) for seed in range(2)]
    assert not designed(after(SHOP, *failed))[1].choice.contacted.any()
    assert designed(after(SHOP, *failed, age=8 * 365))[1].choice.contacted.sum() > 100


def test_a_shop_stops_paying_for_trials_after_three_tests_and_starts_again_years_later():
    tests = [contacts(RECENT, 0.9, seed=seed) for seed in range(3)]
    for age, tries in ((0, False), (700, True)):
        known = replace(SHOP, lessons=learned(*tests, age=age))
        assert designed(known, [card(3.5)])[1].choice.contacted.any() == tries


def test_an_offer_that_failed_with_some_is_tried_on_the_untested():
    failed = after(SHOP, *(contacts(RECENT, 0.9, seed=seed) for seed in range(2)))
    candidates, plan = designed(failed, [card(3.5)])
    tried = candidates.people["days_since"][plan.choice.contacted]
    assert not plan.plain.contacted.any()
    assert 100 < len(tried) < 2000
    assert (tried > 90).mean() > 0.9

    forecast = make_plan(failed, [card(3.5)], Terms(0.5), 1).forecast
    assert forecast.design.explores
    assert forecast.design.doubtful == len(tried)
    assert "against sending nothing" in str(plan_details.test_design(forecast, Money("USD")))


def test_a_holdout_is_larger_where_the_next_in_line_take_its_place():
    assert designed(SHOP, budget=400)[1].share > designed(SHOP)[1].share


def test_a_small_list_keeps_a_holdout_that_can_show_something():
    _, plan = designed(after(SHOP, contacts(SHOP, 2.5)), budget=170)
    assert 45 <= (plan.choice.chosen & plan.choice.held).sum() <= 60


def test_an_untested_discount_is_tried_on_a_random_part_once_the_plain_offer_works():
    offers = [card(), replace(card(percent_off=0.2), name="coupon")]
    assert "coupon" not in designed(SHOP, offers, budget=1500)[1].rivals
    candidates, plan = designed(after(SHOP, contacts(SHOP, 1.4)), offers, budget=1500)
    cards, coupons = map(len, candidates.lists(plan.choice.offer, plan.choice.contacted))
    assert "coupon" in plan.rivals and 0.05 < coupons / (cards + coupons) < 0.55
