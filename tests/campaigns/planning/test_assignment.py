"""The assignment breaks no limit, matches an exact solver's, and its thresholds give it back."""

from dataclasses import replace

import numpy as np
import pytest

from planner.domain.offer import Offer
from planner.planning.assignment import presolve, search
from planner.planning.assignment.solve import assign
from tests.campaigns.planning.assignment_cases import (
    CHANNEL,
    by_bars,
    checked_profit,
    exact_profit,
    small_case,
)

CARD = Offer("Card", CHANNEL, 0.10)
LETTER = Offer("Letter", CHANNEL, 0.50)


@pytest.mark.parametrize("seed", range(80))
def test_within_a_thousandth_of_the_exact_solver(seed: int) -> None:
    case = small_case(seed)
    result, best = assign(*case), exact_profit(case)
    assert checked_profit(case, result.offer) == pytest.approx(result.profit)
    assert 0.999 * best - 1e-9 <= result.profit <= result.bound
    assert best - 1e-6 <= result.bound <= 1.001 * best + 1e-5
    assert result.profit > 0 or (result.offer == -1).all()


@pytest.mark.parametrize("seed", range(25))
def test_bars_give_the_plan_back_once_ties_are_broken(seed: int) -> None:
    worth, offers, budget = small_case(seed, 2000)
    worth += np.random.default_rng(seed).uniform(0, 1e-7, worth.shape)
    result = assign(worth, offers, budget)
    assert checked_profit((worth, offers, budget), result.offer) >= 0.999 * result.bound - 1e-5
    assert np.count_nonzero(by_bars(worth, result.thresholds) != result.offer) <= 2
    assert np.isfinite(result.thresholds).tolist() == [
        j in result.offer for j in range(len(offers))
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_search_cut_short_keeps_the_limits_and_a_true_bound(
    seed: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(search, "_MOST_BRANCHES", 1)
    case = small_case(seed)
    result = assign(*case)
    assert checked_profit(case, result.offer) - 1e-6 <= exact_profit(case) <= result.bound + 1e-6


@pytest.mark.parametrize("seed", range(15))
def test_a_poor_sample_costs_no_profit(seed: int, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(presolve, "_SAMPLE", 1)
    case = small_case(seed)
    result, best = assign(*case), exact_profit(case)
    assert checked_profit(case, result.offer) >= 0.999 * best - 1e-9
    assert result.bound >= best - 1e-6


def test_where_no_limit_binds_the_bar_is_the_price_paid() -> None:
    worth = np.random.default_rng(0).normal(0.5, 1, (3000, 3))
    bulk = replace(LETTER, price_breaks=((100, 0.4),))
    offers = [CARD, bulk, replace(LETTER, setup=1e5)]
    assert assign(worth, offers, 1e6).thresholds.tolist() == [0.1, 0.4, np.inf]
    capped = assign(worth, [replace(CARD, max_contacts=50), *offers[1:]], None)
    assert capped.thresholds[0] > 0.1
    assert capped.thresholds[1] == 0.4


def test_one_offers_bar_lies_between_the_last_taken_and_the_first_left() -> None:
    worth = np.array([[3.0], [0.25], [2.0], [0.0]])
    assert 2 < assign(worth, [LETTER], 0.5).thresholds[0] < 3
    assert 0 < assign(worth, [replace(LETTER, min_contacts=3)], None).thresholds[0] < 0.25
    assert assign(worth, [replace(LETTER, min_contacts=4)], None).thresholds[0] < 0


@pytest.mark.parametrize("k", [1, 2])
class TestEdges:
    def test_thirty_cents_buy_three_at_ten(self, k: int) -> None:
        assert (assign(np.ones((5, k)), [CARD] * k, 0.30).offer >= 0).sum() == 3

    def test_it_pays_to_buy_up_to_a_break(self, k: int) -> None:
        worth = np.tile([[1.0], [1.0], [1.0], [-0.1]], k)
        result = assign(worth, [replace(LETTER, price_breaks=((4, 0.2),))] * k, None)
        assert result.profit == pytest.approx(2.1)

    def test_a_free_offer_needs_no_budget_and_skips_those_it_adds_nothing_for(self, k: int) -> None:
        worth = np.tile([[1.0], [0.0], [-1.0]], k)
        result = assign(worth, [replace(CARD, cost=0.0)] * k, 0.0)
        assert (result.offer >= 0).tolist() == [True, False, False]

    @pytest.mark.parametrize(("n", "each"), [(0, 1.0), (3, -np.inf), (3, -1.0), (3, 0.1)])
    def test_nothing_to_gain_is_an_empty_plan(self, k: int, n: int, each: float) -> None:
        result = assign(np.full((n, k), each), [CARD] * k, None)
        assert result.offer.tolist() == [-1] * n
        assert result.profit == 0
        assert np.isposinf(result.thresholds).all()

    def test_a_worth_that_is_not_a_number_is_refused(self, k: int) -> None:
        with pytest.raises(ValueError, match="NaN"):
            assign(np.full((2, k), np.nan), [CARD] * k, None)


def test_a_large_list_of_ties_is_split_the_same_way_every_time() -> None:
    worth = np.tile([1.0, 2.0], (70_000, 1))
    offers = [replace(CARD, max_contacts=20_000), replace(LETTER, setup=100.0)]
    result = assign(worth, offers, 7100.0)
    assert checked_profit((worth, offers, 7100.0), result.offer) == pytest.approx(32_900, rel=5e-4)
    assert np.array_equal(result.offer, assign(worth, offers, 7100.0).offer)
