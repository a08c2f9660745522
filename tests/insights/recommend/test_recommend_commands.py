from pathlib import Path

import pandas as pd
import pytest

from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.domain.terms import Terms
from planner.workflows import offers
from planner.workflows.audiences import proofs
from planner.workflows.campaigns import plan
from tests.insights.recommend.hobbies import HEADER, SHELVES, missing
from tests.shops import book, load, rows


def recommended(planner, *more):
    assert planner("recommend", "--out", "next.csv", "--force", *more).code == 0
    return rows(Path("next.csv"))


def test_each_customer_gets_what_their_like_have_and_they_lack(planner, shop):
    table = recommended(planner)
    first = {row["customer_id"]: row for row in table if row["rank"] == "1"}
    assert list(table[0]) == ["customer_id", "rank", "product", "name", "reason", "opted_out"]
    assert first.pop("N00")["reason"] == "A recent best seller"
    assert len(first) == 40
    for who, row in first.items():
        assert row["product"] == missing(who)
        assert row["reason"].removeprefix("Bought by others who bought ") in SHELVES[who[0]]
    assert len(table) == 40 * 6 + 10
    assert "Postage" not in {row["name"] for row in table}


def test_later_orders_do_not_count(planner, shop):
    before = recommended(planner, "--as-of", "2025-06-30")
    load(shop, HEADER, "T00,x1,2025-07-01,9,T0,Renamed", "Z1,x2,2025-07-01,9,Z,Zither")
    assert recommended(planner, "--as-of", "2025-06-30") == before != recommended(planner)


def test_returned_goods_are_recommended_to_nobody(planner, shop):
    load(
        shop,
        HEADER,
        "T00,r1,2025-06-20,77,K,Leaky Kettle",
        "T00,r1,2025-06-20,20,B0,Bike Bell",
        "T00,r2,2025-06-25,-77,K,Leaky Kettle",
        "T01,r3,2025-06-20,20,T1,Black Tea",
        "T01,r3,2025-06-22,-20,T1,Black Tea",
    )
    pairs = {(row["customer_id"], row["product"]) for row in recommended(planner, "--top", 20)}
    assert "K" not in {product for _, product in pairs}
    assert ("T01", "T1") not in pairs and ("T06", "T1") in pairs


@pytest.mark.parametrize("name", ["next.csv", "next.tsv.gz"])
def test_names_stay_text(planner, shop, name):
    load(shop, HEADER, "T00,x1,2025-06-30,9,007,=Thé()")
    assert planner("recommend", "--top", 20, "--out", name).code == 0
    table = pd.read_csv(name, sep="," if name.endswith("csv") else "\t", dtype=str)
    assert set(table["name"][table["product"] == "007"]) == {"'=Thé()"}


def test_a_shop_with_no_line_items_is_told_so(planner, stocked):
    done = planner("recommend", "--out", "next.csv")
    assert done.code == 1 and "need line items" in done.stderr
    assert not Path("next.csv").exists()


def test_lookalikes_become_an_audience(planner, shop):
    found = planner("lookalikes", "--customer", "T00", "--top", 3, "--tag", "Tea", "--json").json
    twins = ["T05", "T10", "T15"]
    assert [one["customer_id"] for one in found["lookalikes"]] == twins
    assert [who for who, row in book(shop).items() if row["tags"] == "tea"] == twins
    assert planner("audience", "add", "Twins", "--tag", "tea").code == 0
    assert planner("lookalikes", "--audience", "twins", "--out", "like.csv").code == 0
    alike = [row["customer_id"] for row in rows(Path("like.csv"))]
    assert alike[0] == "T00" and all(who[0] == "T" and who not in twins for who in alike)


def test_lookalikes_of_a_segment(planner, shop, monkeypatch):
    def trait(workspace, name, *_):
        return pd.Series({"tier": {1: "Gold"}, "segment": {2: "New"}, "group": {3: "new"}}[name])

    monkeypatch.setattr("planner.workflows.insights.lookalikes.trait", trait)
    assert "the tier “Gold”" in planner("lookalikes", "--segment", "gold").stdout
    assert "segment=new or group=new" in planner("lookalikes", "--segment", "new").stderr
    assert planner("lookalikes", "--segment", "group=new", "--json").json["examples"] == 1
    assert "Choose from: Gold, New" in planner("lookalikes", "--segment", "tin").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lookalikes"], "one of --customer"),
        (["lookalikes", "--customer", "N00"], "nothing to go by"),
        (["lookalikes", "--customer", "T00", "--tag", "a,b"], "one tag"),
        (["recommend", "--top", "0", "--out", "a.csv"], "1 to 100"),
        (
            ["export", "J", "--format", "audit", "--recommend", "1", "--out", "a.csv"],
            "--format list",
        ),
    ],
)
def test_refusals_say_why(planner, shop, arguments, message):
    assert message in planner(*arguments).stderr


def test_the_merge_field_stays_as_of_the_campaign(planner, shop):
    offers.add_offer(shop, Offer("news", Channel.EMAIL, cost=0.001))
    proofs.add_proof(shop, {"email": "me@example.com"})
    plan.draft(shop, "June", ["news"], Terms(0.5, holdout=0, everyone=True))
    plan.launch(shop, "June")

    def exported(format):
        more = ("--format", format, "--recommend", 2, "--force")
        assert planner("export", "June", "--out", "list.csv", *more).code == 0
        return rows(Path("list.csv"))

    *people, proof = before = exported("list")
    buyers = [row for row in people if row["customer_id"] != "N00"]
    assert buyers and proof["recommended_2"]
    for row in buyers:
        shelf, place = missing(row["customer_id"])
        assert row["recommended_1"] == SHELVES[shelf][int(place)]
    who = buyers[0]["customer_id"]
    load(shop, HEADER, f"{who},x1,2025-08-01,9,{missing(who)},Renamed")
    assert exported("list") == before
    assert [r["recommended_1"] for r in exported("klaviyo")] == [r["recommended_1"] for r in before]
