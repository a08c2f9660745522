"""What follows a window, campaigns that share a holdout, and periods. Cards cost 0.50, and each
order earns 50."""

from datetime import date, timedelta

import pytest

from planner.common import clock
from planner.domain.terms import Terms
from planner.workflows.campaigns import plan
from planner.workflows.campaigns.measure import enter_bill, measure, measure_period
from tests.campaigns.mailed import DELIVERY, buy, launch
from tests.shops import load, query


def again(workspace, name, day):
    """To everybody whom no running campaign holds out. Returns those contacted."""
    terms = Terms(0.5, holdout=0.25, everyone=True, deliver=DELIVERY + timedelta(day))
    plan.draft(workspace, name, ["card"], terms)
    plan.launch(workspace, name)
    statement = f"""SELECT ref FROM contact JOIN identity i ON i.id = identity_id
                    JOIN campaign c ON c.id = campaign_id WHERE name = '{name}' AND NOT held_out"""
    return [ref for (ref,) in query(workspace, statement)]


def test_a_gain_that_was_only_borrowed_is_not_paid(stocked, planner):
    sent, held = launch(stocked)
    buy(stocked, sent, until=42)
    early = planner("measure", "June", "--json").json
    assert (early["verdict"], early["lasting"]) == ("paid", None)
    assert "At worst all of the extra sales were, which would leave −45." in early["summary"]

    buy(stocked, held, day=50, until=89)
    found = planner("measure", "June", "--json").json
    assert (found["verdict"], found["profit"]) == ("cannot tell yet", early["profit"])
    assert (found["lasting"]["days"], found["lasting"]["profit"]) == (90, pytest.approx(-45))
    assert found["likely_profit"] < 0 and "then bought less" in found["summary"]
    assert planner("results", "--json").json["profit"] == found["lasting"]["profit"]


def test_a_loss_that_later_orders_make_good_has_paid(stocked):
    sent, _ = launch(stocked)
    enter_bill(stocked, "June", 2000)
    buy(stocked, [])
    assert measure(stocked, "June").verdict == "lost money"
    buy(stocked, sent, day=200, until=400)
    result = measure(stocked, "June")
    assert (result.verdict, result.days) == ("paid", 365)
    assert result.lasting.value == pytest.approx(90 * 50 - 2000)


def test_the_plan_is_held_against_the_same_days(stocked):
    launch(stocked)
    planned = plan.get_campaign(stocked, "June").forecast.earnings
    buy(stocked, [])
    assert planned.later
    assert measure(stocked, "June").forecast == pytest.approx(planned.profit - planned.later)
    buy(stocked, [], until=43)
    assert measure(stocked, "June").forecast == pytest.approx(planned.profit)


def test_the_span_stops_before_another_campaign_parts_the_groups(stocked):
    sent, held = launch(stocked)
    load(stocked, "id,do_not_contact", *(f"{ref},yes" for ref in held))
    buy(stocked, again(stocked, "August", 50), day=55, until=89)
    result = measure(stocked, "June")
    assert (result.days, result.cut_short) == (50, True)
    assert result.lasting.value == pytest.approx(-0.5 * len(sent))


def test_campaigns_that_share_a_holdout_share_its_orders(stocked, planner):
    sent = again(stocked, "First", 0)
    again(stocked, "Second", 0)
    buy(stocked, sent)
    period = measure_period(stocked)
    total, parts = period.earned.lasting, [result.profit for result in period.results]
    assert total.value == pytest.approx(len(sent) * (50 - 2 * 0.5), rel=0.01)
    assert total.low == pytest.approx(sum(part.low for part in parts))
    found = planner("measure", "First", "--json").json
    assert found["extra_buyers"] == pytest.approx(len(sent) * found["credit"])
    assert "is credited with" in " ".join(found["warnings"])


def test_a_period_has_not_paid_while_a_running_campaign_loses_more(stocked, planner):
    sent, _ = launch(stocked)
    buy(stocked, sent)
    again(stocked, "August", 40)
    assert planner("results", "--json").json["verdict"] == "paid"
    enter_bill(stocked, "August", 5000)
    found = planner("results", "--json").json
    assert (found["verdict"], found["unfinished_profit"]) == ("cannot tell yet", -5000)
    assert "cost 5,000" in found["summary"]
    buy(stocked, [], until=42)
    assert planner("results", "--json").json["verdict"] == "cannot tell yet"
    assert "as billed" in planner("measure", "August").stdout


@pytest.mark.parametrize("rehearsed", [False, True])
def test_orders_dated_ahead_do_not_finish_a_window(workspace, planner, rehearsed):
    today = DELIVERY if rehearsed else date.today()

    def order_on(*days):
        lines = (f"c{day % 60},{today + timedelta(day)},90" for day in days)
        load(workspace, "customer_id,date,amount", *lines)

    order_on(*range(-200, -3))
    planner("offer", "add", "card", "--channel", "other", "--cost", "50")
    with clock.taking(today - timedelta(4)):
        plan.draft(workspace, "June", ["card"], Terms(0.5, holdout=0.25, everyone=True))
        plan.launch(workspace, "June")
    with clock.taking(today):
        order_on(-3, -2, -1, 0, 17, 32)
    for flag in (("--today", today) * rehearsed, ("--today", today + timedelta(60))):
        found = planner(*flag, "measure", "June", "--json").json
        assert (found["verdict"], found["days_on_record"]) == ("cannot tell yet", 4)
        assert found["profit_high"] < 0
