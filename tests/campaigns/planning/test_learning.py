from dataclasses import replace

import numpy as np
import pytest

from planner.domain.channel import Channel
from planner.planning import outcomes
from planner.planning.effect.basis import Assumed
from planner.planning.effect.money import OfferValue
from planner.planning.results import Evidence, Knowledge
from tests.campaigns.planning.audiences import audience, card
from tests.campaigns.planning.finished_tests import contacts, effect, learned, mean_lift, shop

SHOP, LARGE = shop(), shop(100_000)
DAYS, CHANCE = (LARGE.people[name].to_numpy() for name in ("days_since", "p_buy"))


def test_with_no_tests_the_lift_is_the_assumed_one():
    assert np.array_equal(effect(learned(), SHOP).expected(), effect(Assumed(), SHOP).expected())
    assert learned().knowledge(card()) == Knowledge(Evidence.ASSUMED)


def test_a_test_with_only_one_group_says_nothing():
    assert learned(contacts(SHOP, 3, sent=1.0)).knowledge(card()) == Knowledge(Evidence.ASSUMED)


def test_a_tiny_test_leaves_the_assumption_standing():
    basis = learned(contacts(SHOP, 1.3).head(20))
    assert mean_lift(basis, SHOP) == pytest.approx(1.3, abs=0.06)
    assert 0 < basis.knowledge(card()).measured < 0.1


@pytest.mark.parametrize("ratio", [0.7, 1.0, 1.3, 2.5])
@pytest.mark.parametrize("level", [0.5, 1, 2])
def test_the_true_lift_is_found_whatever_the_forecasts_level(ratio, level):
    basis = learned(contacts(LARGE, ratio, level=level))
    assert mean_lift(basis, LARGE) == pytest.approx(ratio, rel=0.08)


def test_unequal_lots_are_not_taken_for_a_lift():
    rich = LARGE.people["order_value"].to_numpy() > 100
    table = contacts(LARGE, 1.0, sent=np.where(rich, 0.9, 0.2), level=np.where(rich, 1.6, 0.6))
    assert mean_lift(learned(table), LARGE) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("boundary", [90, 180, 365])
def test_who_responds_is_found(boundary):
    basis = learned(contacts(LARGE, np.where(boundary < DAYS, 2.5, 1)))
    assert mean_lift(basis, LARGE, boundary < DAYS) == pytest.approx(2.5, rel=0.15)
    assert mean_lift(basis, LARGE, boundary >= DAYS) == pytest.approx(1, abs=0.05)


def test_harm_to_the_best_customers_is_found_beside_a_lift_in_the_rest():
    basis = learned(contacts(LARGE, np.where(CHANCE > 0.2, 0.6, 1.8)))
    assert mean_lift(basis, LARGE, CHANCE > 0.2) < 0.8 < 1.5 < mean_lift(basis, LARGE, CHANCE < 0.2)


def test_an_even_lift_is_not_split_by_noise():
    ratios = [effect(learned(contacts(SHOP, 1.5, seed=n)), SHOP).odds_ratio for n in range(9)]
    low, high = np.quantile(ratios, (0.1, 0.9), axis=1)
    assert np.mean(high - low) < 0.2


def test_the_lift_acts_on_the_first_days_of_a_long_window():
    long = replace(LARGE, people=LARGE.people.assign(p_buy=1 - (1 - CHANCE) ** 3))
    basis = learned(contacts(long, 2.0))
    assert mean_lift(basis, long) == pytest.approx(2, rel=0.08)
    won = np.subtract(*effect(basis, long).expected()[::-1]).sum()
    assert won == pytest.approx(((1 - CHANCE) ** 3 * CHANCE / (1 + CHANCE)).sum(), rel=0.12)


def test_more_tests_measure_more_and_old_ones_less():
    tables = [contacts(SHOP, 1.5, seed=seed).head(1500) for seed in range(3)]
    known = [learned(*tables[:count]).knowledge(card()) for count in (1, 2, 3)]
    assert [(k.evidence, k.tests) for k in known] == [(Evidence.MEASURED, n) for n in (1, 2, 3)]
    assert 0 < known[0].measured < known[1].measured < known[2].measured < 1
    assert learned(*tables, age=5 * 365).knowledge(card()).measured < known[0].measured


@pytest.mark.parametrize("ratio", [1.0, 2.2])
def test_an_untested_offer_moves_part_of_the_way(ratio):
    basis = learned(contacts(LARGE, ratio))
    for other in (replace(card(), name="letter"), replace(card(), channel=Channel.EMAIL)):
        assert 0.15 < (mean_lift(basis, LARGE, offer=other) - 1.3) / (ratio - 1.3) < 0.7
        assert basis.knowledge(other).measured < 0.5 < basis.knowledge(card()).measured


def test_a_deeper_discount_keeps_its_own_assumed_lift():
    basis = learned(contacts(LARGE, 2.0))
    deeper = mean_lift(basis, LARGE, offer=card(percent_off=0.15))
    assert deeper / mean_lift(basis, LARGE) == pytest.approx((1.8 - 0.15) / (1.3 - 0.15), rel=0.01)


def test_copying_the_measured_lift_into_the_offer_does_not_count_it_twice():
    basis = learned(contacts(LARGE, 2.0))
    assert mean_lift(basis, LARGE, offer=card(lift=1.0)) == pytest.approx(2, rel=0.08)


def test_a_sponsored_offer_learns_nothing():
    basis, sponsored = learned(contacts(SHOP, 3.0)), card(payment=5)
    assert mean_lift(basis, SHOP, offer=sponsored) == pytest.approx(1.3)
    assert basis.knowledge(sponsored).evidence is Evidence.ASSUMED


@pytest.mark.parametrize("share", [0.0, 1.0])
def test_a_test_in_which_nobody_or_everybody_ordered_gives_finite_chances(share):
    table = contacts(SHOP, 1.0).assign(bought=bool(share), sales=100 * share)
    assert mean_lift(learned(table), SHOP) < 1.6
    assert np.isfinite(effect(learned(table), SHOP).expected().p_with).all()


def test_the_range_is_centred_on_the_forecast_and_narrows_with_evidence():
    def profits(basis):
        valued = OfferValue.of(card(), 0.5, SHOP.people, basis)
        return valued.profit(valued.expected), outcomes.by_lift([valued])

    expected, drawn = profits(learned(contacts(SHOP, np.where(SHOP.people.days_since > 180, 2, 1))))
    assert drawn.mean() == pytest.approx(expected, abs=0.3 * drawn.std())
    assert drawn.std() < profits(Assumed())[1].std() / 2


REGULARS = audience(np.full(6000, 0.9), np.full(6000, 100.0))


def extra_spend(table):
    return effect(learned(table), REGULARS).extra_spend().mean()


def test_what_regulars_spend_on_top_is_learned():
    assert extra_spend(contacts(REGULARS, 1.0, basket=1.2)) == pytest.approx(18, rel=0.2)
    assert abs(extra_spend(contacts(REGULARS, 1.0))) < 0.5


def test_one_huge_order_is_no_extra_spend():
    table = contacts(REGULARS, 1.0).head(400)
    table.loc[table.index[table.bought & ~table.held_out][0], "sales"] = 1e6
    assert abs(extra_spend(table)) < 2
