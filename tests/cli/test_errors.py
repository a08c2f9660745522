import shlex

import pytest

from tests.shops import dump

PLAN = "plan June --offer card --margin 50%"
ADD = "offer add new --channel mail --cost 1"


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("", "needs a terminal"),
        ("demo", "needs a terminal"),
        ("demo --report demo.txt", ".pdf"),
        ("import missing.csv", "missing.csv"),
        ("import taken.csv --map amount", "FIELD=COLUMN"),
        ("--db taken.csv status", "not a Campaign Planner workspace"),
        ("customers --out taken.csv", "--force"),
        ("score --out taken.csv", "--force"),
        ("score --out s.csv --days 6", "7 to 365"),
        ("score --out s.csv --as-of 05/06/2025", "YYYY-MM-DD"),
        ("offer add CARD --channel mail --cost 1", "is taken"),
        ("offer add Holdout --channel mail --cost 1", "another name"),
        ("offer add new --channel pigeon --cost 1", "email"),
        ("offer add new --channel mail --cost -1", "0 or more"),
        (f"{ADD} --percent-off 10", "percent sign"),
        (f"{ADD} --percent-off 10% --amount-off 5", "not both"),
        (f"{ADD} --use 101%", "0% to 100%"),
        ("plan June --offer letter --margin 50%", "Choose from “card”"),
        ("plan June --offer card --margin 0%", "above 0%"),
        (f"{PLAN} --holdout 100%", "0% to 90%"),
        (f"{PLAN} --budget nan", "not a number"),
        (f"{PLAN} --as-of 9999-12-31", "future"),
        ("launch June", "no campaign called “June”"),
        ("export June --out l.csv", "no campaign"),
        ("report June --out r.pdf", "no campaign"),
        ("whatif --contacts 9 --cost 1 --response 1% --profit 9 --top 5%", "--lift-multiple"),
    ],
)
def test_a_failure_is_one_message_and_changes_nothing(stocked, planner, tmp_path, command, says):
    (tmp_path / "taken.csv").write_text("precious")
    before = dump(stocked)
    result = planner(*shlex.split(command))
    assert result.code != 0 and result.stdout == ""
    assert result.stderr.count("Error:") == 1 and says in result.stderr
    assert dump(stocked) == before
    assert (tmp_path / "taken.csv").read_text() == "precious"


def test_force_replaces_a_file(planner, tmp_path):
    (tmp_path / "taken.csv").write_text("old")
    planner("customers", "--out", "taken.csv", "--force")
    assert (tmp_path / "taken.csv").read_text().startswith("customer_id,")


def test_an_offer_in_use_cannot_be_deleted(stocked, planner):
    planner(*PLAN.split())
    result = planner("offer", "delete", "card")
    assert result.code == 1 and "“June”" in result.stderr


def test_a_delivery_in_a_mistyped_year_is_refused(stocked, planner):
    planner(*PLAN.split(), "--everyone")
    assert "Check its year" in planner("launch", "June", "--date", "9999-12-31").stderr
    assert planner("launch", "June").code == 0
    assert "Check its year" in planner("campaign", "move", "June", "--date", "2925-01-01").stderr
