from dataclasses import replace
from datetime import timedelta

import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.exporting.files import Target
from planner.planning.effect.priors import Prior
from planner.planning.results import Evidence
from planner.workflows import offers
from planner.workflows.campaigns import export_campaign, plan
from planner.workflows.campaigns.candidates import load_audience
from planner.workflows.campaigns.evidence import lessons
from tests.shops import LAST_DAY, load, rows

CARD = Offer("card", Channel.MAIL, cost=0.5)
END = LAST_DAY + timedelta(30)


def finish(workspace, buying, offer="card", holdout=0.5):
    """Runs a campaign after which only the group called `buying` orders."""
    plan.draft(workspace, "July", [offer], Terms(0.5, holdout=holdout, everyone=True))
    plan.launch(workspace, "July", LAST_DAY + timedelta(1))
    target = Target(workspace.path.with_name("audit.csv"), overwrite=True)
    audit = rows(export_campaign.export_audit(workspace, "July", target).path)
    buyers = [row["customer_id"] for row in audit if row["group"] == buying]
    orders = [f"{id_},{END - timedelta(n % 30)},100" for n, id_ in enumerate(buyers)]
    load(workspace, "customer_id,date,amount", *orders)


def test_the_next_plan_knows_that_the_offer_worked(stocked):
    finish(stocked, "card")
    forecast = plan.draft(stocked, "August", ["card"], Terms(0.5)).forecast
    assert forecast.evidence is Evidence.MEASURED
    assert forecast.offer_plans[0].knowledge.tests == 1
    assert forecast.assumed_lift > 2


def test_the_next_plan_knows_that_the_offer_did_harm(stocked):
    finish(stocked, "holdout")
    assert not plan.draft(stocked, "August", ["card"], Terms(0.5)).forecast.sends


def beliefs(workspace, until):
    return lessons(workspace, until).beliefs(CARD, "", Prior())


def test_a_test_teaches_shortly_before_its_end_and_counts_once_it_is_over(stocked):
    finish(stocked, "card")
    over, nearly, early = (beliefs(stocked, END - timedelta(days)) for days in (0, 5, 15))
    assert (over.tests, nearly.tests, nearly.learnt, early.learnt) == (1, 0, True, False)


@pytest.mark.parametrize(("offer", "holdout"), [("card", 0), ("sponsored", 0.5)])
def test_campaigns_with_no_holdout_or_a_sponsor_teach_nothing(stocked, offer, holdout):
    offers.add_offer(stocked, Offer("sponsored", Channel.MAIL, 0.5, payment=5))
    finish(stocked, offer, offer, holdout)
    assert not beliefs(stocked, END).learnt


def test_a_loaded_audience_follows_an_offer_through_a_rename(stocked):
    finish(stocked, "card")
    audience = load_audience(stocked, [CARD], Terms(0.5))
    renamed = offers.edit_offer(stocked, "card", replace(CARD, name="postcard", cost=0.6))
    newcomer = offers.add_offer(stocked, CARD)
    tests = [audience.value(offer, Terms(0.5)).beliefs.tests for offer in (renamed, newcomer)]
    assert tests == [1, 0]
