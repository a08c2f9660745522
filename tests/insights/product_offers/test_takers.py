import tracemalloc
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from planner.common.errors import InputError
from planner.common.units import day_number
from planner.domain.goods import Goods, GoodsKind
from planner.insights.product_offers.occasions import Mailing
from planner.insights.product_offers.results import LearnedFrom
from planner.insights.product_offers.sales import Catalogue, LineItems
from planner.insights.product_offers.similar import Neighbourhood
from planner.insights.product_offers.takers import TakerModel
from tests.insights.product_offers import tea_shop
from tests.insights.product_offers.tea_shop import AS_OF, ITEMS, LOVES_TEA, USES_CODES, records

TEA = Goods(GoodsKind.CATEGORY, "tea")
TODAY = day_number(AS_OF)
TRUE_CHANCE = 1 - (1 - tea_shop.TEA_A_DAY) ** 30


def takers(rows, goods=TEA, as_of=AS_OF, mailings=()):
    return TakerModel(rows, ITEMS, rows, mailings, as_of).takers(goods, 30)


def test_with_no_past_offer_the_chances_match_the_truth():
    found = takers(records())
    people = found.customers.sort_index()
    assert found.source is LearnedFrom.WINDOWS
    assert found.check.blend > 0.8
    for group in (LOVES_TEA, ~LOVES_TEA):
        assert people["p_without"][group].mean() == pytest.approx(
            TRUE_CHANCE[group].mean(), abs=0.06
        )
    assert people["order_value"].to_numpy() == pytest.approx(tea_shop.TEA_PRICE)
    assert people["p_again"][LOVES_TEA].mean() > people["p_again"][~LOVES_TEA].mean() + 0.3
    assert (people["sway"] == 1).all()


def test_past_codes_tell_takers_from_those_who_buy_anyway():
    found = takers(records(codes=True), Goods(GoodsKind.BRAND, "QUILL"))
    people = found.customers.sort_index()
    assert (found.source, found.past_offers) == (LearnedFrom.OFFERS, 4)
    hunters, loyal = people[USES_CODES & ~LOVES_TEA].mean(), people[LOVES_TEA & ~USES_CODES].mean()
    assert hunters["p_take"] > 3 * loyal["p_take"]
    assert hunters["p_without"] == pytest.approx(TRUE_CHANCE.min(), abs=0.1)
    assert loyal["p_without"] == pytest.approx(TRUE_CHANCE.max(), abs=0.1)
    assert hunters["sway"] > 1 > loyal["sway"]
    swayable = people["p_without"] * (1 - people["p_without"])
    assert np.average(people["sway"], weights=swayable) == pytest.approx(1)


def test_an_offer_on_a_category_counts_only_in_part_for_one_of_its_products():
    people = takers(records(codes=True), Goods(GoodsKind.PRODUCT, "T1")).customers.sort_index()
    assert people["p_take"][USES_CODES].mean() == pytest.approx(1 - 0.975**20, abs=0.1)


def test_nothing_after_the_as_of_date_counts():
    rows, earlier = records(codes=True), AS_OF - timedelta(130)
    whole = takers(rows, as_of=earlier)
    cut = takers(rows[rows["day"] <= day_number(earlier)], as_of=earlier)
    pd.testing.assert_frame_equal(whole.customers, cut.customers)


def test_what_a_campaign_won_is_not_taken_for_buying_anyway():
    contacted = np.arange(1, tea_shop.PEOPLE, 2)
    won = records().iloc[[0] * len(contacted)].assign(customer=contacted, day=TODAY - 160)
    won = pd.concat([won, won.assign(day=TODAY - 70)])
    mailings = [Mailing(day, day + 5, None, "", contacted, False) for day in set(won["day"])]
    found = takers(pd.concat([records(), won]), mailings=mailings)
    assert found.buyers_anyway == pytest.approx(TRUE_CHANCE.sum(), rel=0.25)


def test_a_season_that_ends_lowers_the_chances():
    rows = records()
    rows = pd.concat([rows, rows.assign(day=rows["day"] - tea_shop.DAYS)])
    off_season = rows["day"].between(TODAY - 364, TODAY - 300) & (rows["item"] < 2)
    found = takers(rows[~off_season])
    assert found.buyers_anyway < 0.1 * TRUE_CHANCE.sum()
    assert "fell a year ago" in found.cautions[0]


def test_a_product_sold_once_gets_small_chances_and_a_caution():
    rows = records()
    rows = pd.concat([rows[rows["item"] != 0], rows.head(1).assign(item=0, day=TODAY - 3)])
    found = takers(rows, Goods(GoodsKind.PRODUCT, "green the"))
    assert found.buyers_anyway < 2
    assert "rough" in found.cautions[0]


def test_too_short_a_history_is_refused():
    with pytest.raises(InputError, match="two weeks"):
        takers(records().query(f"day > {TODAY - 5}"))


def test_similar_customers_are_found_in_little_memory_among_90_000_products():
    random, people, count = np.random.default_rng(0), 2000, 90_000
    customer = random.integers(0, people, 100_000)
    item = random.integers(0, count // 2, len(customer)) * 2 + customer % 2
    lines = pd.DataFrame({"customer": customer, "item": item, "day": item % 97})
    numbers = pd.Series(range(count))
    items = pd.DataFrame({"product": numbers, "name": "", "brand": numbers % 2, "category": ""})
    sales = LineItems(
        lines.assign(spend=1, discount=0), Catalogue(items.astype(str)), lines[:0], lines[:0]
    )
    tracemalloc.start()
    buying = Neighbourhood(sales, 100).buying(np.arange(count) % 2 == 1, np.arange(people))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    assert buying[1::2].mean() > 3 * buying[::2].mean()
