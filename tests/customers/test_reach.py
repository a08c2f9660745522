import pytest

from planner.domain.channel import Channel
from planner.domain.terms import Terms
from planner.planning.results import ExclusionReason
from planner.workflows.campaigns.plan import draft
from planner.workflows.customers import book
from tests import shops

CHANGES = {
    "opt-out": (lambda shop: book.opt_out(shop, "c001", Channel.MAIL), ExclusionReason.OPTED_OUT),
    "list": (
        lambda shop: shops.load(shop, "email,do_not_contact", "kim1@example.com,yes"),
        ExclusionReason.OPTED_OUT,
    ),
    "no address": (
        lambda shop: book.edit_customer(shop, "c001", {"address": ""}),
        ExclusionReason.NO_DETAILS,
    ),
    "moves in": (
        lambda shop: book.edit_customer(shop, "c001", {"address": "3 Fir Way"}),
        ExclusionReason.SHARED,
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_the_next_plan_knows_of_every_change(stocked, name):
    change, obstacle = CHANGES[name]
    assert draft(stocked, "Before", ["card"], Terms(0.5)).forecast.stopped_by(obstacle) == 0
    change(stocked)
    assert draft(stocked, "After", ["card"], Terms(0.5)).forecast.stopped_by(obstacle) == 1
