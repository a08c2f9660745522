import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from planner.common.errors import InputError
from planner.importing.dataset import dataset_of
from planner.measuring.compare.comparing import compare
from planner.measuring.compare.request import CompareRequest
from planner.measuring.compare.results import Direction
from planner.reports.exhibits import Bars
from planner.reports.models.compare import ComparisonWording, exhibits


def compared(columns, outcome="spend", control="no", **question):
    table = dataset_of("past.csv", pd.DataFrame(columns).astype(str), {})
    return compare(table, CompareRequest(outcome, "arm", control, **question))


def randomised(people=2000, lift=0.25, seed=0):
    rng = np.random.default_rng(seed)
    sent = rng.random(people) < 0.5
    came = rng.random(people) < 0.3 + lift * sent
    bought = came & (rng.random(people) < 0.6)
    return {
        "arm": np.where(sent, "card", "no"),
        "tier": rng.choice(["gold", "silver"], people),
        "age": rng.integers(18, 80, people),
        "code": np.where(sent, "TEN", ""),
        "Besuch": came * 1,
        "conversion": bought * 1,
        "spend": (bought * rng.lognormal(3, 0.7, people)).round(2),
    }


def test_an_effect_is_found_and_other_results_are_no_confounders():
    found = compared(randomised(), by="tier", random=True)
    assert [(c.group, c.finding) for c in found.contrasts] == [
        (group, Direction.HIGHER) for group in (None, "gold", "silver")
    ]
    assert (found.checked, found.other_results) == (("tier", "age"), ("Besuch", "conversion"))
    assert ComparisonWording(found).verdict().startswith("“card” raised “spend” by")
    strongest = min((c.estimate for c in found.contrasts), key=lambda e: e.p_value)
    assert strongest.p_adjusted == pytest.approx(3 * strongest.p_value)


def test_a_discount_given_by_city_cannot_be_read():
    rng, city = np.random.default_rng(0), np.repeat(np.arange(4), 12)
    table = {
        "arm": np.where(city % 2, "yes", "no"),
        "City": np.array(["Leeds", "York", "Bath", "Hull"])[city],
        "tier": np.where(city < 2, "gold", "silver"),
        "spend": rng.normal(100 + 50 * city, 5).round(2),
    }
    found = compared(table, by="tier")
    assert {(c.finding, c.confounders[0].column) for c in found.contrasts} == {
        (Direction.CONFOUNDED, "City")
    }
    assert (
        ComparisonWording(found).verdict().startswith("No effect can be read. “City” is confounded")
    )
    assert not any(isinstance(exhibit, Bars) for exhibit in exhibits(found))


def test_targeting_by_past_spend_is_confounding_and_the_user_can_overrule_a_name():
    table = randomised(400)
    table["spend"] = table["Besuch"] * 20
    past = np.random.default_rng(1).normal(50 + 8 * (table["arm"] == "card"), 10).round(2)

    def finding(name, **told):
        return compared(table | {name: past}, **told).contrasts[0].finding

    assert finding("spend_last_year") is finding("sales", before=("Sales",)) is Direction.CONFOUNDED
    assert finding("minutes") is Direction.CONFOUNDED
    assert finding("minutes", after=("minutes",), random=True) is Direction.HIGHER
    assert "“sales”" in "".join(ComparisonWording(compared(table | {"sales": past})).warnings())


def test_an_unequal_split_by_tier_confounds_only_the_total():
    rng, gold = np.random.default_rng(0), np.arange(600) < 300
    table = {
        "arm": np.where(rng.random(600) < np.where(gold, 0.8, 0.2), "card", "no"),
        "tier": np.where(gold, "gold", "silver"),
        "spend": rng.normal(50 + 100 * gold, 5).round(),
    }
    findings = [contrast.finding for contrast in compared(table, by="tier").contrasts]
    assert findings == [Direction.CONFOUNDED, Direction.UNCLEAR, Direction.UNCLEAR]


def test_no_effect_is_rarely_claimed_and_never_called_confounded():
    runs = [
        compared(randomised(200, 0, seed), "conversion", by="tier", random=True)
        for seed in range(40)
    ]
    findings = [{contrast.finding for contrast in run.contrasts} for run in runs]
    assert sum(bool(each & {Direction.HIGHER, Direction.LOWER}) for each in findings) <= 2
    assert not any(Direction.CONFOUNDED in each for each in findings)


@pytest.mark.parametrize(
    ("cells", "typed"),
    [(("FALSE", "False", "TRUE"), "false"), (("0.0", "0", "10"), "0"), (("", "", "x"), "(blank)")],
)
def test_the_control_matches_however_it_is_spelt(cells, typed):
    (contrast,) = compared({"arm": cells, "spend": [1, 3, 7]}, control=typed).contrasts
    assert (contrast.estimate.control.people, contrast.estimate.difference) == (2, 5)


@pytest.mark.parametrize(
    ("arms", "spend", "words"),
    [
        (["no", "no", "a"], [1, 2, 3], "Too few to compare: 1 person against 2"),
        (["no", "no", "a", "a"], [1, 2, "", ""], "0 people against 2"),
        (["no", "no", "a", "a"], [5.1] * 4, "All have the same “spend”"),
        (["no", "no", "a", "a"], [5, 5, 9, 9], "Cannot tell yet"),
        (["no", "no", "a", "a", ""], [1, 2, 3, 4, 5], "Left out: 1 row with no “arm”"),
        (["no", "no", "a", "a", "a"], [1, 2, 3, 4, ""], "Left out: 1 row with no “spend”"),
    ],
)
def test_thin_data_gets_plain_words(arms, spend, words):
    assert words in str(exhibits(compared({"arm": arms, "spend": spend})))


def test_numbers_are_grouped_in_quarters_and_blanks_apart():
    table = {"arm": ["no", "a"] * 21, "spend": range(42), "age": [*range(1, 41), "", ""]}
    groups = [contrast.group for contrast in compared(table, by="age").contrasts]
    assert groups[1:3] == ["up to 10", "over 10, up to 20"] and groups[-1] == "(blank)"


def test_more_churn_is_advised_against_with_satisfaction_beside_it():
    table = {
        "arm": ["no"] * 40 + ["a"] * 40,
        "Churn": ["No"] * 50 + ["Yes"] * 30,
        "Satisfaction": ["Satisfied"] * 44 + ["Unsatisfied"] * 36,
    }
    found = compared(table, "churn", random=True)
    advice = ComparisonWording(found).advice(found.contrasts[0])
    assert "raised “Churn” by 75.0 points" in advice and "Stop it" in advice
    assert advice.endswith("Satisfaction is lower: 10.0% against 100.0%.")


def test_repeated_customers_are_warned_of():
    table = {"customer_id": [*range(20)] * 2, "arm": ["no", "a"] * 20, "spend": range(40)}
    assert "several rows" in compared(table).warnings[0]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"control": "none"}, "It has “card”, “no”"),
        ({"outcome": "tier"}, "numbers, or of yes and no"),
        ({"by": "arm"}, "a different column"),
    ],
)
def test_a_wrong_question_names_the_way_out(question, words):
    with pytest.raises(InputError, match=words):
        compared(randomised(40), **question)


def test_results_and_their_wording_load_no_numpy():
    script = "import sys, planner.reports.models.compare; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
