"""A plan is for the day that it lands."""

from datetime import date, timedelta

import pytest
from pytest import approx

from tests import shops
from tests.shops import LAST_DAY, rows

TODAY = LAST_DAY + timedelta(2)
ALL = "--margin", "50%", "--everyone", "--holdout", "20%"


@pytest.fixture
def run(planner, stocked, monkeypatch):
    monkeypatch.setenv("PLANNER_TODAY", str(TODAY))
    planner("offer", "add", "news", "--channel", "email", "--cost", "0.01")
    return planner


def plan(run, name, *more, offer="card"):
    return run("plan", name, "--offer", offer, *ALL, *more, "--json").json


def audit(run, name, tmp_path):
    run("export", name, "--format", "audit", "--out", "audit.csv", "--force")
    return rows(tmp_path / "audit.csv")


def group(table, name):
    return {row["customer_id"] for row in table if row["group"] == name}


def test_delivery_defaults_to_today_plus_the_lead_time(run):
    assert plan(run, "A")["deliver"] == str(TODAY + timedelta(7))
    assert plan(run, "B", offer="news")["deliver"] == str(TODAY + timedelta(1))
    run("offer", "edit", "card", "--lead-days", 12)
    assert run("launch", "A", "--json").json["delivery"] == str(TODAY + timedelta(12))


@pytest.mark.parametrize(
    ("today", "more", "expected"),
    [(TODAY, ("--as-of", "2025-06-10"), "2025-06-11"), (date(2026, 1, 1), (), "2025-07-01")],
)
def test_an_exercise_in_the_past_is_delivered_the_next_day_and_says_so(run, today, more, expected):
    done = run("--today", today, "plan", "A", "--offer", "card", *ALL, *more, "--json")
    assert done.json["deliver"] == expected
    assert "has passed" in done.stderr and "--deliver" in done.stderr


def test_the_as_of_date_never_passes_today(run):
    for more in ((), ("--as-of", "2025-09-01")):
        early = run("--today", "2025-06-15", "plan", "A", "--offer", "card", *ALL, *more, "--json")
        assert early.json["as_of"] <= "2025-06-15"


def test_a_delivery_before_the_orders_that_chose_it_is_refused(run):
    refused = run("plan", "A", "--offer", "card", *ALL, "--deliver", "2025-06-01")
    assert refused.code == 1 and "Give a later date" in refused.stderr


def test_another_day_is_planned_again_before_the_list_is_fixed(run):
    run("shop", "--busy-months", "Dec")
    soon, late = plan(run, "A"), plan(run, "A", "--deliver", "2025-12-01")
    assert late["extra_sales"] != approx(soon["extra_sales"], rel=0.02)
    plan(run, "A")
    launched = run("launch", "A", "--date", "2025-12-01", "--json")
    assert "planned again first" in launched.stderr
    assert (launched.json["delivery"], launched.json["profit"]) == ("2025-12-01", late["profit"])


def test_a_soonest_day_that_has_passed_moves_on(run):
    plan(run, "A")
    assert run("--today", "2025-07-20", "launch", "A", "--json").json["delivery"] == "2025-07-27"


def test_warnings_come_before_a_launch_and_never_after_it(run):
    late = "--today", "2025-08-01"
    assert "stale" in run(*late, "plan", "A", "--offer", "card", *ALL).stderr
    assert "stale" in run(*late, "launch", "A").stderr
    assert "stale" not in run(*late, "campaign", "show", "A").stderr


def test_rest_days_and_holdouts_count_from_delivery(run):
    run("audience", "rules", "--rest-days", 21)
    christmas = plan(run, "Christmas", "--deliver", "2025-12-01")
    run("launch", "Christmas")
    assert plan(run, "Now")["contacts"] == christmas["contacts"]
    assert plan(run, "Before", "--deliver", "2025-11-20")["contacts"] == 0
    assert plan(run, "After", "--deliver", "2025-12-21")["contacts"] == 0
    assert plan(run, "Rested", "--deliver", "2025-12-22")["contacts"] > 0.9 * christmas["contacts"]


def test_a_weekly_e_mail_wears_and_its_holdouts_do_not_pile_up(run, tmp_path):
    sales, held, sent = [], set(), set()
    for week in range(4):
        day = TODAY + timedelta(1 + 7 * week)
        sales.append(plan(run, f"W{week}", "--deliver", day, offer="news")["extra_sales"])
        run("launch", f"W{week}")
        table = audit(run, f"W{week}", tmp_path)
        assert not held & group(table, "news")
        held, sent = held | group(table, "holdout"), group(table, "news")
    assert len(held) <= 0.25 * shops.CUSTOMERS and len(sent) >= 0.75 * shops.CUSTOMERS
    assert 0.3 < sales[3] / sales[0] < 0.5


def test_a_later_launch_wears_an_earlier_day_too(run):
    fresh = plan(run, "A", "--deliver", "2025-08-01", "--into-holdouts")["extra_sales"]
    plan(run, "B", "--deliver", "2025-08-01")
    run("launch", "B")
    same_day = plan(run, "A", "--deliver", "2025-08-01", "--into-holdouts")["extra_sales"]
    before = plan(run, "A", "--deliver", "2025-07-25", "--into-holdouts")["extra_sales"]
    assert same_day == approx(fresh / 2) and same_day < before < 0.75 * fresh


def test_a_cancelled_launch_frees_its_people_and_teaches_nothing(run, stocked):
    run("audience", "rules", "--rest-days", 21)
    run("proof", "add", "email=me@example.com")
    free = plan(run, "Other")
    plan(run, "A")
    run("launch", "A")
    assert plan(run, "Other")["contacts"] == 0
    assert run("cancel", "A", "--json").json["status"] == "cancelled"
    assert run("campaign", "show", "Other", "--json").json["profit"] == free["profit"]
    for refused in (("export", "A", "--out", "a.csv"), ("measure", "A")):
        assert "cancelled" in run(*refused).stderr
    assert run("results", "--json").json["campaigns"] == []
    assert run("cancel", "A").code == 1
    assert run("launch", "A", "--json").json["status"] == "launched"
    assert shops.query(stocked, "SELECT count(*) FROM proof") == [(2,)]


def test_the_real_bill_replaces_the_planned_cost(run):
    planned = plan(run, "A")["cost"]
    assert run("campaign", "bill", "A", "--cost", 70).code == 1
    run("launch", "A")
    run("campaign", "bill", "A", "--cost", 70)
    assert run("measure", "A", "--json").json["cost"] == approx(70)
    run("campaign", "bill", "A")
    assert run("measure", "A", "--json").json["cost"] == approx(planned)


def test_busy_months_raise_a_forecast_that_the_history_cannot(run):
    def buyers(day):
        return run("score", "--from", day, "--out", "s.csv", "--force", "--json").json["buyers"]

    december, february = buyers("2025-12-01"), buyers("2026-02-01")
    assert run("shop", "--busy-months", "Nov, 12", "--json").json["busy_months"] == [11, 12]
    assert buyers("2025-12-01") > 1.15 * december and buyers("2026-02-01") < 1.05 * february
    assert "not a month" in run("shop", "--busy-months", "13").stderr
    assert run("shop", "--busy-months", "none", "--json").json["busy_months"] == []
