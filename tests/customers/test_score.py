from datetime import date, timedelta

import pytest

from planner.common.errors import InputError
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.workflows.campaigns.candidates import load_audience
from planner.workflows.customers.score import score
from tests.shops import CUSTOMERS, LAST_DAY, load

HEADER = "customer,date,amount"


def test_scores_are_kept_until_the_data_changes(stocked):
    first = score(stocked)
    assert first.outlook.as_of == LAST_DAY
    assert score(stocked) == first
    load(stocked, HEADER, f"c001,{LAST_DAY},500")
    assert score(stocked).run != first.run


def test_nothing_after_the_as_of_date_matters(stocked):
    terms, later = Terms(0.5, as_of=LAST_DAY), LAST_DAY + timedelta(1)
    before = load_audience(stocked, [Offer("note", Channel.OTHER, 0)], terms)
    load(stocked, HEADER, f"c001,{later},900", f"c002,{later},-40", f"new,{later},50")
    after = load_audience(stocked, [Offer("note", Channel.OTHER, 0)], terms)
    assert after.people.equals(before.people) and len(after.people) == CUSTOMERS
    assert after.outlook == before.outlook


def test_a_long_window_takes_its_early_chance_from_thirty_days(stocked):
    month, quarter = (
        load_audience(stocked, [Offer("card", Channel.MAIL, 1)], Terms(0.5, days=n))
        for n in (30, 90)
    )
    assert quarter.people["p_early"].tolist() == month.people["p_buy"].tolist()
    assert quarter.people["p_buy"].sum() > month.people["p_buy"].sum()


def test_a_date_before_the_first_order_is_refused(stocked):
    with pytest.raises(InputError, match="before the first order"):
        score(stocked, as_of=date(2001, 1, 1))
