import numpy as np
import pandas as pd
import pytest
from pytest import approx

from planner.planning.test_design.holdout import Lots
from tests.campaigns.planning.audiences import audience, card, crowd, plan


def draw(households, share, seed):
    return Lots.of(pd.DataFrame({"household": households}), households).held(share, seed)


@pytest.mark.parametrize("share", [0, 0.025, 0.1, 0.5, 0.9])
@pytest.mark.parametrize("depth", [100, 1000])
def test_the_share_holds_at_any_depth(share, depth):
    assert abs(draw(np.arange(1000), share, 5)[:depth].sum() - share * depth) < 1


def test_every_rank_has_the_same_chance():
    held = np.mean([draw(np.arange(23), 0.15, seed) for seed in range(2000)], axis=0)
    assert held == approx(0.15, abs=0.03)


def test_a_household_is_held_out_together():
    chosen = plan(crowd(household=np.arange(300) // 3), card(), holdout=0.3).chosen
    assert set(chosen.groupby("household")["held_out"].mean()) == {0, 1}
    assert set(chosen["probability"]) == {0.7}


def test_the_seed_decides_the_draw():
    first, again, other = (draw(np.arange(200), 0.1, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_the_holdout_earns_nothing():
    result = plan(crowd(), card(), holdout=0.25)
    sent = result.chosen[~result.chosen["held_out"]]
    assert result.forecast.earnings.profit == approx(sent["gain"].sum())
    assert result.forecast.holdout == len(result.chosen) - len(sent) > 0


def test_a_tiny_list_is_never_held_out_whole():
    for seed in range(5):
        forecast = plan(audience([0.3], 100.0), card(lift=2), holdout=0.9, seed=seed).forecast
        assert (forecast.earnings.contacts, forecast.holdout) == (1, 0)


@pytest.mark.parametrize("share", [0, 0.1, 0.3, 0.5])
def test_a_campaign_that_overlaps_another_holds_out_the_same_people(share):
    first = plan(crowd(4000), card(), holdout=0.3, everyone=True).chosen.sort_index()
    running = {"lot": first["lot"], "guarded": first["held_out"], "guard_chance": 0.3}
    second = plan(crowd(4000, **running), card(), holdout=share, everyone=True, seed=2).chosen
    held = second.index[second["held_out"]]
    assert not first["held_out"][second.index[~second["held_out"]]].any()
    assert len(first.index[first["held_out"]].union(held)) == approx(
        4000 * max(share, 0.3), rel=0.06
    )
    assert second["probability"].mean() == approx(1 - second["held_out"].mean(), abs=0.02)
