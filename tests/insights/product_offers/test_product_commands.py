import shutil
from datetime import timedelta

import pandas as pd
import pytest

from planner.store.db.workspace import Workspace
from tests import shops
from tests.insights.product_offers import tea_shop
from tests.insights.product_offers.tea_shop import AS_OF, LOVES_TEA

ADD = "offer", "add", "Tea", "--channel", "other", "--cost", "0.02", "--percent-off", "20%"


@pytest.fixture(scope="module")
def tea_file(tmp_path_factory, blank_file):
    shop = Workspace(shutil.copy(blank_file, tmp_path_factory.mktemp("tea") / "shop.db"))
    shops.load(shop, *tea_shop.export(codes=True))
    return shop.path


@pytest.fixture(autouse=True)
def tea(workspace, tea_file):
    shutil.copy(tea_file, workspace.path)


def test_takers_are_written_best_first(planner):
    result = planner("takers", "--category", "TEA", "--out", "takers.csv", "--json").json
    table = pd.read_csv("takers.csv")
    assert (result["category"], result["past_offers"]) == ("Tea", 4)
    assert table["p_take"].is_monotonic_decreasing
    assert tea_shop.USES_CODES[table["customer_id"].str[1:].astype(int)[:50]].mean() > 0.9


def test_an_offer_is_on_goods_that_the_orders_name(planner):
    assert "Did you mean “Quill”?" in planner(*ADD, "--brand", "quil").stderr
    assert "not both" in planner(*ADD, "--brand", "quill", "--category", "tea").stderr
    assert "--product" in planner("takers").stderr
    assert "20% off on [b]Chai" in planner(*ADD, "--product", "[B]CHAI").stdout
    edited = planner("offer", "edit", "Tea", "--brand", "quill", "--json").json
    assert (edited["product"], edited["brand"]) == ("", "Quill")
    assert planner("offer", "edit", "Tea", "--clear", "goods", "--json").json["brand"] == ""


def test_the_plan_gives_no_coupon_to_those_who_buy_anyway(planner, workspace):
    earlier = AS_OF - timedelta(31)
    planner(*ADD, "--category", "tea")
    plan = planner("plan", "May", "--offer", "Tea", "--margin", "50%", "--as-of", earlier)
    planner("export", "May", "--format", "audit", "--out", "audit.csv")
    audit = pd.read_csv("audit.csv")
    assert "counts only those goods" in " ".join(plan.stdout.split())
    assert len(audit) > 100
    assert LOVES_TEA[audit["customer_id"].str[1:].astype(int)].sum() <= 3
    assert audit["order_value"].median() == pytest.approx(tea_shop.TEA_PRICE, rel=0.05)

    assert planner("launch", "May", "--date", earlier).code == 0
    after = planner("plan", "June", "--offer", "Tea", "--margin", "50%", "--json").json
    # Nothing was really sent, and the test shows it.
    assert after["evidence"] == "measured" and after["lift"] < 0.7 * 1.03


def test_each_offer_of_a_campaign_has_its_own_order_value(planner):
    planner(*ADD, "--category", "tea")
    planner("offer", "add", "Hello", "--channel", "other", "--cost", "0.02")
    planner("plan", "May", "--offer", "Tea", "--offer", "Hello", "--margin", "50%", "--split")
    planner("export", "May", "--format", "audit", "--out", "audit.csv")
    value = pd.read_csv("audit.csv").groupby("offer")["order_value"].median()
    assert value["Hello"] > 2 * value["Tea"]
