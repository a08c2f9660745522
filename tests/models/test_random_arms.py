"""Arms count as random only if the user says so, or the table's columns bear it out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from planner.learning.uplift.training import train
from planner.measuring.compare.comparing import compare
from planner.measuring.compare.request import CompareRequest
from planner.measuring.compare.results import Direction
from planner.reports.models import compare as compare_wording
from planner.reports.models import uplift as uplift_wording
from tests.models.uplift.trials import REQUEST, typed
from tests.shops import rows

PEOPLE = 1200
NOISE = [f"v{n}" for n in range(6)]
ARMS = ("past.csv", "--outcome", "bought", "--arm", "sent", "--control", "nothing")


def shop(lift=None):
    """With no lift, the best sixth are marked as mailed, and nothing is sent."""
    rng = np.random.default_rng(0)
    keen = rng.lognormal(0, 1, PEOPLE)
    orders = 1 + rng.poisson(3 * keen)
    past = (orders * rng.uniform(15, 25, PEOPLE)).round(2)
    sent = past > np.quantile(past, 5 / 6) if lift is None else rng.random(PEOPLE) < 0.5
    table = {
        "customer_id": [f"c{n}" for n in range(PEOPLE)],
        "sent": np.where(sent, "card", "nothing"),
        "bought": (rng.random(PEOPLE) < 0.8 * keen / (2 + keen) + (lift or 0) * sent) * 1,
        "past_spend": past,
        "total_spend": past,
        "orders": orders,
        "vip": np.where(sent, "yes", "no"),
        "town": rng.choice(["Leeds", "York", "Bath"], PEOPLE),
    }
    return pd.DataFrame(table | {name: rng.integers(0, 4, PEOPLE) for name in NOISE})


def judged(table, columns, random=False):
    data = typed(table[["customer_id", "sent", "bought", *columns]])
    found = compare(data, CompareRequest("bought", "sent", "nothing", random=random))
    card = train(data, replace(REQUEST, random=random)).card
    assert found.randomised is card.randomised
    return found, card


@pytest.mark.parametrize("columns", [[], ["town"], NOISE], ids=str)
def test_the_best_customers_marked_as_mailed_show_a_difference_and_no_effect(columns):
    found, card = judged(shop(), columns)
    assert found.contrasts[0].finding is Direction.UNPROVEN
    assert not card.arms[0].proven and not card.arms[0].groups
    for shown in compare_wording.exhibits(found), uplift_wording.exhibits(card):
        assert "differs from the control in “bought” by +" in shown[0].text
        assert "cannot be put down to the campaign" in shown[0].text and "--random" in shown[0].text
        assert not any(claim in str(shown) for claim in ("Keep it", "raised", "Persuadable"))


@pytest.mark.parametrize("column", ["past_spend", "total_spend", "orders", "vip"])
def test_a_column_that_shows_the_selection_outranks_the_users_word(column):
    found, card = judged(shop(), [column], random=True)
    assert found.contrasts[0].finding is Direction.CONFOUNDED
    assert card.unlike == (column,)


@pytest.mark.parametrize(
    ("lift", "columns", "random"),
    [(0.2, [], True), (0.2, ["past_spend"], False), (0.1, NOISE, False)],
)
def test_a_random_test_gives_its_true_effect(lift, columns, random):
    found, card = judged(shop(lift), columns, random)
    (contrast,), (arm,) = found.contrasts, card.arms
    assert contrast.finding is Direction.HIGHER and arm.proven
    assert contrast.estimate.low < lift < contrast.estimate.high and arm.low < lift < arm.high


def test_what_is_only_named_like_a_result_leaves_the_draw_in_doubt():
    table = shop(0.2)
    table["visits"] = np.random.default_rng(1).poisson(2 + (table["sent"] == "card"))
    assert not judged(table, ["past_spend", "visits"])[0].randomised
    asked = CompareRequest("bought", "sent", "nothing", after=("visits",))
    assert compare(typed(table[["sent", "bought", "past_spend", "visits"]]), asked).randomised


def test_columns_that_only_together_tell_the_arms_apart_outrank_the_users_word():
    table = shop(0)
    table["sent"] = np.where((table["v0"] > 1) ^ (table["v1"] > 1), "card", "nothing")
    found, card = judged(table, NOISE, random=True)
    assert not found.randomised and not card.in_doubt
    assert "predict who got what" in str(compare_wording.exhibits(found))


def test_a_plan_waits_for_the_users_word(planner, tmp_path):
    table = shop(0.2)
    table[["customer_id", "sent", "bought"]].to_csv(tmp_path / "past.csv", index=False)
    table[["customer_id", "town"]].to_csv(tmp_path / "people.csv", index=False)
    planner("import", "people.csv", "--as", "customers")
    planner("offer", "add", "card", "--channel", "other", "--cost", "1")
    plan = ("plan", "P", "--offer", "card", "--margin", "50%", "--model", "m", "--order-value", 40)

    assert "planner plan" not in planner("train", "m", *ARMS).stderr
    refused = planner(*plan)
    assert refused.code == 1 and "train it again with --random" in refused.stderr
    assert "no effect to act on" in planner("predict", "m", "past.csv", "--out", "s.csv").stderr
    assert {row["prediction"] for row in rows(tmp_path / "s.csv")} == {"cannot tell"}

    planner("train", "m", *ARMS, "--random")
    planned = planner(*plan, "--json").json
    assert planned["profit"] / planned["contacts"] == pytest.approx(0.2 * 20 - 1, abs=1)
    assert "--arm" in planner("train", "m", *ARMS[:3], "--random").stderr
