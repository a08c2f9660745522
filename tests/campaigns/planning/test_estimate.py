from dataclasses import replace
from functools import partial

import pytest

from planner.common.errors import InputError
from planner.domain.terms import Terms
from planner.planning.estimate import Estimator
from planner.planning.plan import make_plan
from tests.campaigns.planning.audiences import card
from tests.campaigns.planning.finished_tests import shop

SHOP = shop(60_000)
OFFERS = [
    card(setup=300, max_contacts=6000, price_breaks=((4000, 0.7),)),
    replace(card(1.5, lift=0.6, min_contacts=1000), name="catalogue"),
]


@pytest.mark.parametrize(
    ("offers", "terms"),
    [(OFFERS, Terms(0.5)), (OFFERS, Terms(0.4, 9000, holdout=0.2)), ([card()], Terms(0.5, 100))],
)
def test_an_estimate_is_near_the_plan(offers, terms):
    exact = make_plan(SHOP, offers, terms, 1).forecast
    estimate = Estimator(SHOP).estimate(offers, terms, 1)
    for figure in ("contacts", "cost", "profit", "profit_high"):
        assert getattr(estimate.earnings, figure) == pytest.approx(
            getattr(exact.earnings, figure), rel=0.15
        )
    assert estimate.earnings.chance_of_loss == pytest.approx(
        exact.earnings.chance_of_loss, abs=0.04
    )
    assert (estimate.offers, estimate.terms) == (exact.offers, exact.terms)


def test_nobody_to_sample_is_nothing_to_send():
    nobody = replace(SHOP, people=SHOP.people[:0])
    assert not Estimator(nobody).estimate(OFFERS, Terms(0.5), 1).sends


def test_no_offer_is_refused_in_words():
    for planning in (partial(make_plan, SHOP), Estimator(SHOP).estimate):
        with pytest.raises(InputError, match="from 1 to 8 offers"):
            planning([], Terms(0.5), 1)
