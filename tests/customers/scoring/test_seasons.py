"""Windows of a shop whose trade trebles in June and July. Day 0 is 1 January 1970."""

import numpy as np
import pandas as pd
import pytest

from planner.common.units import day_date
from planner.reports.customers.outlook import track_record
from planner.scoring.forecast import fit_forecaster
from planner.scoring.last_year import last_year
from planner.scoring.network import LENGTHS
from planner.scoring.purchases import read_ledger
from planner.simulation.shop import ShopTraits, simulate_ledger
from tests.customers.scoring.ledgers import forecast, ledger_of, window

APRIL_30, JULY_31 = 119, 211


@pytest.fixture(scope="module")
def ledger():
    day = np.arange(4 * 365)
    demand = 1 + 2 * ((day % 365 > 150) & (day % 365 <= JULY_31))
    shop = ShopTraits(12_000, np.ones(len(day)), demand, usual_gap=200)
    return simulate_ledger(shop, np.random.default_rng(0))


def miss(ledger, today, lead=0, busy=()):
    result = forecast(ledger, today=today, lead=lead, busy=busy)
    buyers = result.customers.index.isin(window(ledger, 30, today + lead)["customer"]).sum()
    return result.outlook.buyers / buyers - 1


@pytest.mark.parametrize("years", [1, 2])
@pytest.mark.parametrize(
    ("day", "lead"),
    [(APRIL_30, 0), (APRIL_30, 42), (APRIL_30, 150), (JULY_31, 14), (JULY_31, 315)],
    ids=["before the peak", "the peak ahead", "beyond it", "the fall", "next year's"],
)
def test_a_season_that_was_seen_is_forecast(ledger, years, day, lead):
    assert abs(miss(ledger, 365 * years + day, lead)) < 0.2


def test_the_owners_word_stands_in_for_a_first_season(ledger):
    young = ledger[ledger["day"] > 260]
    untold, told = (miss(young, 365 + APRIL_30, 42, busy) for busy in ((), (6, 7)))
    assert untold < -0.4
    assert abs(told) < abs(untold) - 0.15


def test_past_years_outweigh_the_owners_word(ledger):
    today = 730 + APRIL_30
    assert miss(ledger, today, 160, busy=(10, 11)) == pytest.approx(
        miss(ledger, today, 160), abs=0.05
    )


def test_doubt_grows_with_the_lead_and_with_a_short_history(ledger):
    today = 730 + APRIL_30
    soon, late = (forecast(ledger, today=today, lead=lead).outlook for lead in (0, 300))
    young = forecast(ledger[ledger["day"] > today - 200], today=today, lead=300).outlook
    assert soon.level_error < late.level_error < young.level_error


@pytest.mark.parametrize(
    ("today", "busy", "words"),
    [(200, (), "cannot know your busy"), (200, (6,), "takes your word"), (400, (6,), "So it did")],
)
def test_an_unknown_season_is_said(ledger, today, busy, words):
    outlook = forecast(ledger, today=today, busy=busy, check=True).outlook
    assert words in track_record(outlook)[-1]


def test_one_fit_serves_any_window(ledger):
    known = np.unique(ledger.query("day <= 800")["customer"])
    fitted = fit_forecaster(ledger, known, day_date(800))
    for lead in (100, 0):
        again, afresh = (
            fitted.window(30, day_date(801 + lead)),
            forecast(ledger, today=800, lead=lead),
        )
        assert again.outlook == afresh.outlook
        pd.testing.assert_frame_equal(again.customers, afresh.customers)


def test_last_years_rule_corrects_a_forecast_as_far_as_it_is_surer():
    daily = ledger_of((c, day, 10) for c in range(20) for day in range(800))
    rule, too_low = last_year(read_ledger(daily, 799), 799), 10 * LENGTHS
    np.testing.assert_allclose(rule.corrections(0, too_low, 0.3), 2, rtol=0.05)
    np.testing.assert_allclose(rule.corrections(0, too_low, rule.error / 100), 1, rtol=0.01)
