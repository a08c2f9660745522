from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from planner.common.errors import InputError
from planner.planning.effect.basis import PastResponse, PastTest
from tests.campaigns.planning.audiences import audience, card, plan
from tests.campaigns.planning.finished_tests import learned, valued


def modelled(basis, p_model, **columns):
    people = audience(np.zeros(len(p_model)), 100.0, p_model=p_model, **columns)
    return replace(people, basis=basis)


def test_prospects_are_credited_with_every_order():
    people = modelled(PastResponse(prospects=True), [0.2, 0.01])
    result = plan(people, card(cost=1), model="m", prospects=True)
    (chosen,) = result.chosen.itertuples()
    assert (chosen.p_without, chosen.p_with, chosen.gain - chosen.later) == approx((0, 0.2, 9))
    assert (result.forecast.evidence, result.forecast.break_even_lift) == ("response", None)


def test_customers_response_has_its_odds_lowered_by_the_lift():
    people = modelled(PastResponse(prospects=False), [0.5])
    result = plan(people, card(cost=1, lift=1.0), model="m")
    assert result.chosen[["p_without", "p_with"]].iloc[0].tolist() == approx([1 / 3, 1 / 2])


def test_a_test_leaves_out_those_whom_the_contact_does_not_move():
    uplift = {"uplift:card": np.tile([0.1, 0.0, -0.1], 1000)}
    people = modelled(PastTest(errors={"card": 0.01, "other": 0.5}), np.full(3000, 0.3), **uplift)
    forecast = plan(people, card(cost=1), model="m").forecast
    assert (forecast.evidence, forecast.earnings.contacts) == ("measured", 1000)
    assert forecast.earnings.profit - forecast.earnings.later == approx(4000)
    assert forecast.earnings.chance_of_loss < 0.15


def test_a_table_does_not_vouch_for_a_discount_unless_an_arm_is_named_after_it():
    for arm, evidence in (("card", "measured"), ("mailed", "assumed")):
        people = modelled(PastTest(errors={arm: 0.01}), [0.3] * 99, **{f"uplift:{arm}": 0.2})
        forecast = plan(people, card(percent_off=0.05), model="m").forecast
        assert forecast.evidence == evidence
        assert forecast.offer_plans[0].knowledge.measured < 0.9


@pytest.mark.parametrize(
    "basis", [PastResponse(), PastTest(errors={"card": 0.01})], ids=["response", "uplift"]
)
def test_a_plan_by_a_model_learns_from_its_own_test(basis):
    people = modelled(basis, np.full(8000, 0.3), **{"uplift:card": 0.1})
    assert plan(people, card(), model="m").forecast.sends
    same = np.arange(8000) // 2 % 10 < 3
    drawn = pd.DataFrame(asdict(valued(people).customers)).assign(
        offer=0, held_out=np.arange(8000) % 2 == 0, probability=0.5, rewards=np.nan
    )
    failed = learned(drawn.assign(orders=same, sales=100 * same), model="m")
    assert not plan(replace(people, lessons=failed), card(), model="m").forecast.sends


def test_an_offer_must_say_which_of_several_arms_it_repeats():
    people = modelled(PastTest(errors={"a": 0.01, "b": 0.01}), [0.3])
    with pytest.raises(InputError, match="“a”, “b”"):
        plan(people, card(), model="m")
