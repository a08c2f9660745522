"""Product costs, from their import to the margins in a plan."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.planning.margins import CostedSales
from planner.store.db.sql import run
from planner.ui.importing.screen import ImportScreen
from planner.workflows.campaigns.candidates import load_audience
from planner.workflows.campaigns.preview import Preview
from planner.workflows.offers import add_offer
from tests import shops
from tests.shops import LAST_DAY, load, query, rows, write

HEADER = "customer_id,order_id,date,sku,product name,brand,quantity,unit price,discount"
TV, TEA, BOOK = "TV-1,Telly,Volt,1,100", "T-1,Tea,Leaf,5,20", "B-1,Book,Page,4,25"
BASKETS = ([TV], [TEA], [TV, TEA], [TEA, BOOK], [BOOK])
COSTS = ("sku,name,cost", "tv-1,Television,90", ",TEA,6", "B-1,Book,", "X-9,Unsold,1")
CARD = Offer("card", Channel.MAIL, cost=0.01)


@pytest.fixture
def shop(workspace, tmp_path):
    """Each line is 100 before its discount. TVs leave 10%, tea 70%, and books have no cost."""
    lines = [
        f"c{n:03},{n}-{turn},{LAST_DAY - timedelta(n % 20 + 25 * turn)},{line},{turn * 10}%"
        for n in range(60)
        for turn in range(1 + n % 3)
        for line in BASKETS[n % 5]
    ]
    load(workspace, HEADER, *lines)
    load(workspace, *shops.customer_lines()[:61])
    add_offer(workspace, CARD)
    write(tmp_path, *COSTS, name="costs.csv")
    return workspace


@pytest.fixture
def margins(planner, tmp_path):
    """Plans at 50%, and gives the margins in the audit for each of the baskets."""

    def margins(*options):
        assert planner("plan", "May", "--offer", "card", "--margin", "50%", *options).code == 0
        planner("export", "May", "--format", "audit", "--out", "audit.csv", "--force")
        found = {}
        for row in rows(tmp_path / "audit.csv"):
            basket = int(row["customer_id"][1:]) % 5
            found.setdefault(basket, set()).add(round(float(row["margin"]), 4))
        return [margin for basket in sorted(found) for margin in found[basket]]

    return margins


def test_the_account_says_what_matched_and_what_the_shop_keeps(shop, planner):
    done = planner("import", "costs.csv", "--unmatched", "left.csv")
    said = " ".join((done.stdout + done.stderr).split())
    assert "3 costs added" in said
    assert "2 of 3 products matched an order line. Costs cover 71% of the sales" in said
    assert "Your margin on those is 46%" in said
    assert "No cost is known for “Book”." in said
    assert "Line 5: X-9" in said
    again = planner("import", "costs.csv", "--json").json
    assert (again["added"], again["updated"], again["unmatched"]) == (0, 0, ["X-9"])
    assert (again["covered"], again["margin"]) == pytest.approx((5 / 7, (2 * 0.1 + 3 * 0.7) / 5))


def test_each_customer_is_planned_at_their_own_margin(shop, planner, margins):
    planner("import", "costs.csv", "--dry-run")
    assert margins() == [0.5] * 5
    planner("import", "costs.csv")
    assert query(shop, "SELECT outdated FROM campaign") == [(1,)]
    assert margins() == [0.1, 0.7, 0.4, 0.6, 0.5]
    planner("import", "costs.csv")
    assert query(shop, "SELECT outdated FROM campaign") == [(0,)]


def test_a_later_file_updates_and_undo_and_restore_go_back(shop, planner, margins, tmp_path):
    planner("import", "costs.csv")
    assert planner("backup", "kept.db").code == 0
    later = write(tmp_path, "product,cost", "Book,20", "tea,8", "TV-1,", name="later.csv")
    for way_back in (["undo"], ["restore", "kept.db"]):
        done = planner("import", later, "--json").json
        assert (done["added"], done["updated"]) == (1, 1)
        assert margins() == [0.1, 0.6, 0.35, 0.4, 0.2]
        assert planner(*way_back).code == 0
        assert margins() == [0.1, 0.7, 0.4, 0.6, 0.5]


def test_only_what_was_sold_and_kept_by_the_as_of_date_counts(shop, planner, margins):
    day, later = LAST_DAY - timedelta(3), LAST_DAY + timedelta(9)
    load(
        shop,
        f"{HEADER},status",
        f"c000,x1,{later},{TEA},0,paid",
        f"c000,x2,{day},{TEA},0,cancelled",
        f"c000,x3,{day},{TEA},0,paid",
        f"c000,x3,{LAST_DAY},T-1,Tea,Leaf,-5,20,0,paid",
        f"c001,x4,{day},{TEA},0,paid",
        f"c001,x4,{LAST_DAY},T-1,Tea,Leaf,-2,20,0,paid",
    )
    planner("import", "costs.csv")
    assert margins("--as-of", LAST_DAY) == [0.1, 0.7, 0.4, 0.6, 0.5]


@pytest.mark.parametrize(("brand", "margin"), [("leaf", 0.7), ("Page", 0.5)])
def test_an_offer_on_some_goods_has_their_margin(shop, brand, margin):
    load(shop, *COSTS)
    offer = replace(CARD, brand=brand)
    value = load_audience(shop, [offer], Terms(0.5)).value(offer, Terms(0.5))
    assert value.margin.tolist() == pytest.approx([margin] * 60)


def test_the_campaigns_margin_can_be_edited_under_a_preview(shop):
    load(shop, "sku,cost", "X-9,1")
    assert not Preview(shop, "May", [CARD], Terms(0.5)).exact([CARD], Terms(0.5)).own_margins
    load(shop, *COSTS)
    edited, fresh = (
        Preview(shop, "May", [CARD], Terms(margin)).exact([CARD], Terms(0.2))
        for margin in (0.9, 0.2)
    )
    assert edited.own_margins
    assert edited.earnings == fresh.earnings


def test_odd_costs_are_named_and_a_packs_is_not_used(shop, planner, margins, tmp_path):
    write(tmp_path, "sku,cost", "T-1,72", "TV-1,120", "B-1,0", name="costs.csv")
    said = " ".join(planner("import", "costs.csv").stderr.split())
    assert "far above the price of “Tea”" in said
    assert "is above the price of “Telly”" in said
    assert "next to nothing beside the price of “Book”" in said
    assert [each for each in margins() if each] == [0.5, 0.25, 0.75, 1]
    planned = planner("plan", "May", "--offer", "card", "--margin", "50%")
    assert "far above the price of “Tea”" in " ".join((planned.stdout + planned.stderr).split())


def test_selling_prices_under_the_name_of_costs_are_doubted(shop, planner, margins, tmp_path):
    write(tmp_path, "sku,cost", "T-1,20", "TV-1,100", "B-1,25", name="costs.csv")
    assert "look like selling prices" in " ".join(planner("import", "costs.csv").stderr.split())
    assert query(shop, "SELECT * FROM product_cost") == []
    assert planner("import", "costs.csv", "--as-read").code == 0
    assert not any(margins())


@pytest.mark.parametrize(
    ("money", "telly", "tea"),
    [
        pytest.param("unit price,discount", "100,0", "20,60", id="the line's own discount"),
        pytest.param("unit price,discount", "100,120", "20,120", id="the order's, on each line"),
        pytest.param("line total,discount", "100,0", "40,60", id="the line's, taken off"),
        pytest.param("line total,discount", "70,60", "70,", id="the order's, taken off"),
        pytest.param("unit price,order total,discount", "100,140,60", "20,,", id="one total"),
    ],
)
def test_a_margin_is_from_before_any_discount(workspace, money, telly, tea):
    lines = [
        f"a,{n},2025-01-2{n},{line}" for n in range(3) for line in (f"TV,1,{telly}", f"T,5,{tea}")
    ]
    load(workspace, f"customer_id,order_id,date,sku,quantity,{money}", *lines)
    (file,) = load(workspace, "sku,cost", "T,6").files
    assert (file.costs.margin, file.costs.covered) == pytest.approx((0.7, 0.5))


def test_lines_from_an_earlier_format_share_their_orders_discount(shop):
    with shop.writing() as db:
        run(db, "UPDATE order_line SET gross = NULL")
    (file,) = load(shop, *COSTS).files
    assert file.costs.margin == pytest.approx(0.46)


def test_a_gift_counts_at_its_cost_and_a_line_in_grams_does_not(shop):
    load(shop, *COSTS)
    lines = (f"c000,x,{LAST_DAY},{line},0" for line in (TV, "T-1,Tea,Leaf,2,0"))
    load(shop, HEADER, *lines, f"c001,y,{LAST_DAY},T-1,Tea,Leaf,5000,0.02,0")
    (file,) = load(shop, *COSTS).files
    assert file.costs.margin == pytest.approx((49 * 10 + 72 * 70 - 2 * 6) / (49 + 72) / 100)
    assert file.costs.covered == pytest.approx((49 + 72) / (49 + 73 + 48))


def test_costs_wait_for_orders_with_products(workspace, planner, tmp_path):
    load(workspace, "customer_id,date,amount", "a,2025-01-20,9.00")
    (file,) = load(workspace, *COSTS).files
    assert "Import orders with a row for each item" in file.matching
    lines = ("customer_id,date,item,amount", "a,2025-01-21,Tea,20", "a,2025-01-22,Tea,60")
    done = planner("import", write(tmp_path, *COSTS, name="costs.csv"), write(tmp_path, *lines))
    assert "1 of 3 products matched" in done.stdout
    assert "with their quantities" in " ".join(done.stderr.split())


@pytest.mark.parametrize(("apart", "better"), [(0, 0.3), (0.1, 0.85)])
def test_few_orders_are_drawn_to_the_shop_as_far_as_orders_vary(apart, better):
    random = np.random.default_rng(3)
    truth = 0.5 + apart * random.normal(size=2000)
    customer = np.repeat(np.arange(2000), random.integers(1, 4, 2000))
    seen = truth[customer] + 0.15 * random.normal(size=len(customer))
    each, ones = np.arange(len(customer)), np.ones(len(customer))
    sales = CostedSales(pd.DataFrame({"cost": 1 - seen}), each, each, customer + 1, ones, ones)
    drawn = sales.by_customer()["margin"].to_numpy()
    raw = np.bincount(customer, seen) / np.bincount(customer)
    assert np.std(drawn - truth) < better * min(np.std(raw - truth), apart or 1)
    assert drawn[customer].mean() == pytest.approx(seen.mean(), abs=1e-3)


async def test_costs_come_through_the_import_screen(using, shop, tmp_path):
    async with using(shop) as user:
        user.app.push_screen(ImportScreen(user.app.state, tmp_path / "costs.csv"))
        await user.settle()
        assert "Read as a spreadsheet of product costs" in user.sees
        assert "cost Unit cost 90" in user.sees
        await user.press("i")
        assert "2 of 3 products matched" in user.sees
        assert "No order matches" in user.sees
