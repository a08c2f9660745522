from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.rewards import Sent
from planner.measuring.campaign.tiers import tiers
from planner.simulation.mailing import MARGIN, TrueResponse, World, mail

CARD = Sent(Offer("card", Channel.MAIL, 0), 100)


def campaign(sent_buyers=60, held_buyers=10, price=100.0, **columns):
    """400 contacted and 100 held out, all alike."""
    contacts = pd.DataFrame({"household": range(500), "held_out": np.arange(500) >= 400}).assign(
        offer=0, probability=0.8, p_without=0.1, order_value=100.0, gain=0.0, responded=False
    )
    buyers = [*range(sent_buyers), *range(400, 400 + held_buyers)]
    orders = pd.DataFrame({"household": buyers, "amount": price, "discount": 0.0})
    orders = orders.assign(recorded=False, redeemed=np.nan, purchase=True).assign(**columns)
    return contacts.assign(tier="all"), orders


def effects(contacts, orders, offer=CARD):
    return Tally(contacts, orders, [offer], 0.5).effects()


def test_profit_is_the_difference_of_means_less_cash():
    found = effects(*campaign())
    assert found.overall.extra_buyers.value == pytest.approx(20)
    assert found.overall.extra_sales.value == pytest.approx(2000)
    assert found.overall.profit.value == pytest.approx(900)
    assert found.naive_profit == pytest.approx(2900)


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(("buyers", "redeemers"), [(60, 40), (20, 10)])
@pytest.mark.parametrize("deal", [{"percent_off": 0.2}, {"amount_off": 20}])
def test_a_discount_is_taken_off_once_whether_recorded_or_not(recorded, buyers, redeemers, deal):
    contacts, orders = campaign(buyers, recorded=recorded)
    orders.loc[: redeemers - 1, ["amount", "discount"]] = 80, 20 * recorded
    found = effects(contacts, orders, replace(CARD, offer=replace(CARD.offer, **deal)))
    assert found.overall.profit.value == pytest.approx((buyers - 40) * 50 - redeemers * 20 - 100)
    assert found.assumed_discounts == pytest.approx(0 if recorded else redeemers * 20)


@pytest.mark.parametrize(
    ("deal", "cost"),
    [({"gift": 5}, 200), ({"points": 0.1}, 400), ({"gift": 5, "min_spend": 101}, 0)],
)
def test_gifts_and_points_cost_money_but_do_not_change_sales(deal, cost):
    found = effects(*campaign(recorded=True), replace(CARD, offer=replace(CARD.offer, **deal)))
    assert found.overall.extra_sales.value == pytest.approx(2000)
    assert found.overall.profit.value == pytest.approx(900 - cost)


def test_a_sponsored_offer_earns_its_payments_and_no_margin():
    contacts, orders = campaign()
    contacts["responded"] = contacts["household"].isin(orders["household"])
    profit = effects(
        contacts, orders, replace(CARD, offer=replace(CARD.offer, payment=3))
    ).overall.profit
    assert (profit.low, profit.high) == pytest.approx((80, 80))


@pytest.mark.parametrize("buyer", [0, 400])
def test_one_huge_order_does_not_decide_the_result(buyer):
    contacts, orders = campaign()
    orders.loc[orders["household"] == buyer, "amount"] = 50_000
    found = effects(contacts, orders)
    assert (found.overall.profit.value, found.outsized) == (pytest.approx(900), 1)
    assert abs(found.profit_with_outsized) > 20_000


@pytest.mark.parametrize("buyers", [0, 6])
def test_a_holdout_with_no_buyer_is_not_taken_for_certainty(buyers):
    profit = effects(*campaign(buyers, 0), Sent(Offer("free", Channel.MAIL, 0), 0)).overall.profit
    assert profit.low < 0 < profit.high


def test_with_nobody_held_out_there_is_no_estimate():
    contacts, orders = campaign()
    found = effects(contacts.assign(held_out=False, probability=1.0), orders)
    assert (found.overall.profit, found.overall.buyers) == (None, 70)


def test_offers_and_tiers_add_up_to_the_whole():
    contacts, orders, _ = mail(World(TrueResponse.ODDS, unequal=True), np.random.default_rng(1))
    contacts["offer"] = contacts.index % 3 // 2
    _, contacts["tier"] = tiers(contacts, pd.DataFrame(index=contacts.index))
    found = Tally(
        contacts, orders, [CARD, Sent(Offer("gift", Channel.MAIL, 0, gift=2), 30)], MARGIN
    ).effects()
    assert (len(found.offers), len(found.tiers)) == (2, 3)
    for parts in (found.offers, found.tiers):
        assert sum(part.profit.value for part in parts) == pytest.approx(found.overall.profit.value)


def test_the_forecast_narrows_the_interval():
    contacts, orders, _ = mail(World(TrueResponse.NONE, 20_000), np.random.default_rng(2))
    blind = contacts.assign(p_without=0.1, order_value=60.0)
    informed, plain = (Tally(c, orders, [CARD], MARGIN).profit() for c in (contacts, blind))
    assert informed.high - informed.low < plain.high - plain.low


@pytest.mark.parametrize(
    "world",
    [
        World(TrueResponse.NONE),
        World(TrueResponse.ODDS, unequal=True, percent_off=0.2, recorded=False),
    ],
)
def test_the_interval_holds_the_truth(world):
    random, held = np.random.default_rng(3), []
    for _ in range(150):
        contacts, orders, truth = mail(world, random)
        offer = Sent(Offer("card", Channel.MAIL, 0, percent_off=world.percent_off), 0)
        profit = Tally(contacts, orders, [offer], MARGIN).profit()
        held.append(profit.low <= truth <= profit.high)
    assert 0.9 <= np.mean(held) < 1
