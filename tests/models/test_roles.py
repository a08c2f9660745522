import numpy as np
import pytest

from planner.domain.roles import Role, Timing, likely_arm, timing
from planner.learning.uplift.training import train
from planner.measuring.compare.comparing import compare
from planner.measuring.compare.request import CompareRequest
from tests.models.response_tables import table
from tests.models.uplift.trials import REQUEST, people, typed, with_sales

NAMES = {
    Timing.BEFORE: ["redeemed_last_year", "previous_outcome", "AvgOrderValue", "Days Since Visit"],
    Timing.AFTER: [
        "redeemed",
        "spend_after_last_mailing",
        "call_duration",
        "duration",
        "post_spend",
    ],
    Timing.EITHER: ["spend", "Items Purchased", "Average Rating", "visits"],
    Timing.UNKNOWN: ["Post code", "sales_region", "contract_duration", "age"],
}


@pytest.mark.parametrize("when", NAMES, ids=str)
def test_a_name_says_when_a_column_was_recorded(when):
    assert [name for name in NAMES[when] if timing(name) is not when] == []


@pytest.mark.parametrize(("name", "picked"), [("redeemed_last_year", True), ("redeemed", False)])
def test_comparing_and_training_agree_on_what_came_first(name, picked):
    cells = with_sales(people(400), lambda t: 0.3)
    cells[name] = np.random.default_rng(5).random(400) < 0.2 + 0.4 * (cells.sent == "card")
    (contrast,) = compare(typed(cells), CompareRequest("bought", "sent", "nothing")).contrasts
    card = train(typed(cells), REQUEST).card
    assert [found.column for found in contrast.confounders] == [*card.unlike] == [name] * picked
    assert (name in card.afterwards) is not picked


def test_the_arm_is_found_by_whole_words():
    data = table(consent=["yes", "no"] * 5, pharmacy=[0, 1] * 5, MailedCard=["no", "yes"] * 5)
    assert likely_arm(data) == "MailedCard"


def test_less_is_better_unless_the_name_turns_it_round():
    names = ["Churn", "opted_out", "not_churned", "sales_after_refunds", "spend"]
    assert list(filter(Role.UNWANTED.fits, names)) == ["Churn", "opted_out"]
