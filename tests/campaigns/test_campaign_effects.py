from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.measuring.campaign.earned import Earned
from planner.measuring.campaign.effects import Tally
from planner.measuring.campaign.rewards import Sent
from planner.measuring.campaign.tiers import tiers
from planner.measuring.estimate import Estimate
from planner.simulation.mailing import TrueAftermath, TrueResponse, World, mail

CARD = Sent(Offer("card", Channel.MAIL, 0), 100)


def campaign(sent_buyers=60, held_buyers=10, price=100.0, **columns):
    """400 contacted and 100 held out, all alike."""
    contacts = pd.DataFrame({"household": range(500), "held_out": np.arange(500) >= 400}).assign(
        offer=0, probability=0.8, p_without=0.1, order_value=100.0, gain=0.0, responded=False
    )
    buyers = [*range(sent_buyers), *range(400, 400 + held_buyers)]
    orders = pd.DataFrame({"household": buyers, "amount": price, "discount": 0.0})
    orders = orders.assign(recorded=False, redeemed=np.nan, purchase=True).assign(**columns)
    return contacts.assign(tier="all", margin=0.5, expected_orders=0.1, later=0.0), orders


def effects(contacts, orders, offer=CARD):
    return Tally(contacts, orders, [offer]).effects()


def earned(mailing, world):
    offer = Sent(Offer("card", Channel.MAIL, 0, percent_off=world.percent_off), 0)
    return Tally(mailing.contacts, mailing.orders, [offer]).earned(mailing.later, world.days_after)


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


def test_each_household_has_its_own_margin():
    contacts, orders = campaign()
    contacts.loc[40:399, "margin"] = 0.2  # Only the 20 who were won over buy among these.
    contacts.loc[410:, "margin"] = 0.2
    assert effects(contacts, orders).overall.profit.value == pytest.approx(20 * 20 - 100)


@pytest.mark.parametrize(("every_order", "gifts"), [(False, 60), (True, 120)])
def test_a_reward_is_earned_once_unless_it_is_on_every_order(every_order, gifts):
    contacts, orders = campaign()
    offer = replace(CARD.offer, gift=5, use=1, every_order=every_order)
    found = effects(contacts, pd.concat([orders, orders]), replace(CARD, offer=offer))
    assert found.overall.profit.value == pytest.approx(40 * 50 - gifts * 5 - 100)


def test_orders_after_the_window_earn_no_reward():
    contacts, orders = campaign()
    offer = replace(CARD, offer=replace(CARD.offer, gift=5, use=1, every_order=True))
    found = Tally(contacts, orders, [offer]).earned(orders.assign(day=70), 90)
    values = found.window.value, found.soon.value, found.lasting.value
    assert values == pytest.approx((600, 600, 1600))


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
    mailing = mail(World(TrueResponse.ODDS, unequal=True), np.random.default_rng(1))
    contacts, orders = mailing.contacts, mailing.orders
    contacts["offer"] = contacts.index % 3 // 2
    _, contacts["tier"] = tiers(contacts, pd.DataFrame(index=contacts.index))
    found = Tally(
        contacts, orders, [CARD, Sent(Offer("gift", Channel.MAIL, 0, gift=2), 30)]
    ).effects()
    assert (len(found.offers), len(found.tiers)) == (2, 3)
    for parts in (found.offers, found.tiers):
        assert sum(part.profit.value for part in parts) == pytest.approx(found.overall.profit.value)


def test_the_forecast_narrows_the_interval():
    mailing = mail(World(TrueResponse.NONE, 20_000), np.random.default_rng(2))
    contacts, orders = mailing.contacts, mailing.orders
    blind = contacts.assign(p_without=0.1, order_value=60.0)
    informed, plain = (Tally(c, orders, [CARD]).profit() for c in (contacts, blind))
    assert informed.high - informed.low < plain.high - plain.low


@pytest.mark.parametrize(
    "world",
    [
        World(TrueResponse.NONE),
        World(TrueResponse.ODDS, unequal=True, percent_off=0.2, recorded=False),
        World(TrueResponse.ODDS, contacted=0.5, aftermath=TrueAftermath.BORROWED, days_after=60),
        World(TrueResponse.POINTS, contacted=0.5, aftermath=TrueAftermath.LASTING, days_after=335),
    ],
)
def test_the_interval_holds_the_truth(world):
    random, held = np.random.default_rng(3), []
    for _ in range(150):
        mailing = mail(world, random)
        profit = earned(mailing, world).lasting
        held.append(profit.low <= mailing.lasting <= profit.high)
    assert 0.9 <= np.mean(held) < 1


def test_a_few_wholesalers_seldom_make_a_useless_card_look_good():
    world = World(TrueResponse.NONE, 24, contacted=0.5, wholesale=True)
    random = np.random.default_rng(4)
    found = [earned(mail(world, random), world) for _ in range(800)]
    assert np.mean([each.finding == "paid" for each in found]) < 0.03
    assert sum(abs(each.likely) for each in found) < sum(abs(e.window.value) for e in found) / 2


def spans(*figures, plausible=1000):
    """Each is a value and half its interval."""
    return Earned(*(Estimate(v, v - half, v + half) for v, half in figures), plausible)


@pytest.mark.parametrize(
    ("window", "soon", "lasting", "finding"),
    [
        (900, 800, 300, "paid"),
        (900, 800, 0, "cannot tell yet"),
        (900, 200, 800, "cannot tell yet"),
        (3000, 1100, 900, "paid"),
        (900, -900, -2100, "lost money"),
        (400, 1100, 1500, "cannot tell yet"),
        (-900, 0, 2100, "paid"),
        (-900, -800, 300, "cannot tell yet"),
        (-900, -800, -300, "lost money"),
    ],
)
def test_a_clear_window_stands_unless_what_followed_points_away(window, soon, lasting, finding):
    found = spans((window, 500), (soon, 1000), (lasting, 2000))
    assert found.finding == finding
    assert found.likely * lasting >= 0


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("value", "half", "least", "most"),
    [(1000, 200, 0.98, 1), (20_000, 4000, 0.9, 1), (5000, 12_000, 0.01, 0.15)],
)
def test_only_a_noisy_figure_is_drawn_far(sign, value, half, least, most):
    assert least < spans(*[(sign * value, half)] * 3).likely / (sign * value) < most
