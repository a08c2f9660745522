from datetime import date

import pandas as pd
import pytest

from planner.simulation.demo import demo_shop

LAST_DAY = date(2024, 2, 29)


@pytest.fixture(scope="module")
def shop():
    return demo_shop(LAST_DAY)


def test_it_is_the_same_every_time(shop):
    again = demo_shop(LAST_DAY)
    pd.testing.assert_frame_equal(again.orders, shop.orders)
    pd.testing.assert_frame_equal(again.customers, shop.customers)


def test_a_few_thousand_named_customers_most_of_whom_have_ordered(shop):
    people = shop.customers
    assert 2000 < len(people) < 6000
    assert people["customer_id"].is_unique
    assert (people[["first_name", "last_name"]] != "").all(axis=None)
    assert set(shop.orders["customer_id"]) < set(people["customer_id"])
    assert people["customer_id"].isin(shop.orders["customer_id"]).mean() > 0.9


def test_nobody_real_can_be_reached(shop):
    assert shop.customers["email"].str.fullmatch(r"|[a-z.]+\d+@example\.com").all()
    assert shop.customers["phone"].str.fullmatch(r"|\+1 \d{3} 555 01\d\d").all()


def test_some_opt_out_lack_an_address_or_share_one(shop):
    people = shop.customers
    housed = people[people["address"] != ""]
    assert (people["do_not_contact"] == "yes").any()
    assert len(housed) < len(people)
    assert housed.duplicated(["last_name", "address", "address2", "postcode"]).sum() > 50


def test_three_years_end_on_the_last_day_and_peak_in_december(shop):
    days = pd.to_datetime(shop.orders["date"])
    assert days.max().date() == LAST_DAY
    assert 1080 < (days.max() - days.min()).days < 1096
    assert days.dt.month.value_counts().idxmax() == 12


def test_orders_have_products_and_some_discounts(shop):
    assert shop.orders["product"].nunique() > 20
    assert 0.05 < (shop.orders["discount"] > 0).mean() < 0.2
    assert (shop.orders.groupby("order_id")["customer_id"].nunique() == 1).all()


def test_each_return_undoes_an_earlier_line(shop):
    sold, returned = shop.orders.query("amount > 0"), shop.orders.query("amount < 0")
    pairs = returned.merge(sold, on=["order_id", "product"], suffixes=("", "_sold"))
    assert len(pairs) == len(returned) > 0
    assert (pairs["amount"] == -pairs["amount_sold"]).all()
    assert (pairs["date"] > pairs["date_sold"]).all()
