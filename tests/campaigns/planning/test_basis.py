from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from planner.common.errors import InputError
from planner.planning.effect.basis import PastResponse, PastTest
from tests.campaigns.planning.audiences import audience, card, plan


def modelled(basis, p_model, **columns):
    people = audience(np.zeros(len(p_model)), 100.0, p_model=p_model, **columns)
    return replace(people, basis=basis)


def test_prospects_are_credited_with_every_order():
    people = modelled(PastResponse(prospects=True), [0.1, 0.01])
    result = plan(people, card(cost=1), model="m", prospects=True)
    assert result.chosen[["p_without", "p_with", "gain"]].to_numpy().tolist() == [[0, 0.1, 4]]
    assert (result.forecast.evidence, result.forecast.break_even_lift) == ("response", None)


def test_customers_response_has_its_odds_lowered_by_the_lift():
    people = modelled(PastResponse(prospects=False), [0.5])
    result = plan(people, card(cost=1, lift=1.0), model="m")
    # At exactly twice the odds, a half comes from a third. The prior's doubt leaves a little less.
    assert 1 / 3 < result.chosen["p_without"].item() < 0.38
    as_assumed = next(s for s in result.forecast.scenarios if s.odds_ratio == 2)
    assert as_assumed.profit == approx((1 / 2 - 1 / 3) * 50 - 1)


def test_a_test_leaves_out_those_whom_the_contact_does_not_move():
    uplift = {"uplift:card": np.tile([0.1, 0.0, -0.1], 1000)}
    people = modelled(PastTest({"card": 0.01, "other": 0.5}), np.full(3000, 0.3), **uplift)
    forecast = plan(people, card(cost=1), model="m").forecast
    assert (forecast.evidence, forecast.earnings.contacts) == ("measured", 1000)
    assert forecast.earnings.profit == approx(4000)
    assert 0 < forecast.earnings.profit_low < 3000 < 5000 < forecast.earnings.profit_high < 8000


def test_an_offer_must_say_which_of_several_arms_it_repeats():
    people = modelled(PastTest({"a": 0.01, "b": 0.01}), [0.3])
    with pytest.raises(InputError, match="“a”, “b”"):
        plan(people, card(), model="m")
