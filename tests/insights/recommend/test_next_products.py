import numpy as np
import pandas as pd
import pytest

from planner.insights.recommend import model, picks
from planner.insights.recommend.fees import is_goods
from planner.insights.recommend.history import gather
from planner.insights.recommend.lookalikes import most_alike


def history(names, bought):
    """`bought` holds a customer, a place in `names` and a day."""
    products = pd.DataFrame({"code": map(str, range(len(names))), "name": names})
    pairs = pd.DataFrame(bought, columns=["customer", "product", "kept_day"])
    return gather(products.assign(category="", brand=""), pairs.assign(first_day=pairs["kept_day"]))


def chosen(shop, customers, top):
    table = pd.concat(picks.pick(model.fit(shop), np.array(customers), top), ignore_index=True)
    return table.assign(name=shop.titles[table["product"]])


@pytest.mark.parametrize(
    "name",
    ["POSTAGE", "Next Day Carriage", "Bank Charges", "Card fee", "Shipping (UPS)", "Tip", "Manual"],
)
def test_charges_are_not_goods(name):
    assert not is_goods("X1", name, "")


@pytest.mark.parametrize(
    "name", ["Carriage Clock", "Coffee", "Postage Stamp Album", "Felt Tip Pens", "Gift Box", "茶"]
)
def test_goods_with_a_charge_in_their_name_are_goods(name):
    assert is_goods("POST", name, "Misc")


def test_a_new_product_goes_to_those_who_bought_its_like():
    names = ["Jasmine Tea", "Bike Bell", "Socks", "Jasmine Tea Gift"]
    shop = history(names, [*((n + 1, n % 3, n * 3) for n in range(60)), (99, 3, 180)])
    tea, bell = (row for _, row in chosen(shop, [1, 2], 1).iterrows())
    assert (tea["name"], tea["because"], tea["from_text"]) == ("Jasmine Tea Gift", 0, True)
    assert (bell["name"], bell["because"]) == ("Socks", picks.BEST_SELLER)


def test_what_sells_now_beats_what_sold_once_and_the_long_unsold_is_left_out():
    bought = [(n, 0, 400) for n in range(1, 40)] + [(n, 1, 300) for n in range(1, 16)]
    bought += [(n, 2, 500) for n in range(16, 26)] + [(n, 3, 10) for n in range(1, 39)]
    shop = history(["Mug", "Scarf", "Sunhat", "Old Calendar"], bought)
    assert chosen(shop, [39], 5)["name"].tolist() == ["Sunhat", "Scarf"]


def test_sizes_under_one_name_are_one_product():
    shop = history(["Shirt", "shirt", "Cap"], [(1, 0, 5), (2, 1, 6), (2, 2, 6), (2, 0, 6)])
    assert chosen(shop, [1], 3)["name"].tolist() == ["Cap"]


def test_slices_and_the_cap_on_products_bound_the_work(monkeypatch):
    random = np.random.default_rng(0)
    pairs = {(int(c), int(p)) for c, p in random.integers(1, 60, (900, 2))}
    shop = history([""] * 60, [(c, p, c + p) for c, p in pairs])
    monkeypatch.setattr(model, "MOST_PRODUCTS", 25)
    whole = chosen(shop, range(70), 4)
    monkeypatch.setattr(picks, "_CELLS", 100)
    assert model.fit(shop).weights.shape == (25, 25)
    pd.testing.assert_frame_equal(chosen(shop, range(70), 4), whole)
    assert len(whole) == 280
    assert pairs.isdisjoint(zip(whole["place"], whole["product"], strict=True))


def test_a_groups_lookalikes_share_what_sets_it_apart():
    bought = [(n, 0, 1) for n in range(1, 31)] + [(n, 1, 1) for n in range(1, 9)]
    found = most_alike(history(["Milk", "Caviar"], bought), np.arange(1, 6), 20)
    assert found[["customer", "product"]].to_numpy().tolist() == [[6, 1], [7, 1], [8, 1]]
