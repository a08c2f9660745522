import pytest
from pypdf import PdfReader

ASK = ("compare", "past.csv", "--outcome", "spend", "--arm", "coupon", "--control", "0")


@pytest.fixture(autouse=True)
def past(tmp_path):
    rows = [f"{n % 2}.0;gold;€{20 + 30 * (n % 2) + n // 2},50" for n in range(12)]
    text = "\n".join(["Coupon;Tier;Spend", *rows, "1.0;new;€53,00"])
    (tmp_path / "past.csv").write_text(text, encoding="utf-8")


def test_json_holds_each_group_and_needs_no_workspace(planner, data_folder):
    everyone, gold, new = planner(*ASK, "--by", "tier", "--json", db=None).json["comparisons"]
    assert (everyone["group"], gold["group"], gold["arm"]) == ("all", "gold", "1.0")
    assert gold["low"] < gold["difference"] == 30 < gold["high"]
    assert gold["p_adjusted"] >= gold["p_value"] == pytest.approx(2 / 924)
    assert (gold["cliffs_delta"], gold["confounded_with"]) == (1, [])
    assert (new["difference"], new["p_value"], new["finding"]) == (None, None, "too few")
    assert not data_folder.exists()


def test_the_screen_and_the_report_give_the_same_answer(planner, tmp_path):
    shown = planner(*ASK, "--random", "--report", "test.pdf")
    answer = "“Coupon” raised “Spend” by €30.00 a person"
    assert answer in shown.stdout
    assert answer in PdfReader(tmp_path / "test.pdf").pages[0].extract_text()
    assert "--force" in planner(*ASK, "--report", "test.pdf").stderr


def test_a_missing_column_is_one_message(planner):
    failed = planner(*ASK, "--by", "region")
    assert failed.code == 1 and "no column “region” for --by" in failed.stderr


def test_mixed_currencies_are_refused(planner, tmp_path):
    (tmp_path / "past.csv").write_text("coupon,spend\n0,£1\n0,£2\n1,€3\n1,€4", encoding="utf-8")
    assert "more than one currency" in planner(*ASK).stderr
