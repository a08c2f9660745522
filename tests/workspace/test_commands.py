import pytest

from tests.shops import CUSTOMERS, LAST_DAY, rows, write

ORDERS = "customer,date,amount", "007,2025-11-01,1200.50", "7,2026-01-15,9.90", "7,2026-01-15,9.90"
TOTALS = "customers", "orders", "sales", "first_order", "last_order"


def totals(planner):
    status = planner("status", "--json").json
    return [status[key] for key in TOTALS]


def test_import_and_status(planner, tmp_path):
    result = planner("import", write(tmp_path, *ORDERS, "8,someday,5"), "--json")
    assert [result.json[key] for key in ("added", "updated", "rejected", "rows")] == [3, 0, 1, 4]
    assert "line 5" in result.stderr
    assert totals(planner) == [2, 3, 1220.3, "2025-11-01", "2026-01-15"]


def test_a_dry_run_stores_nothing(planner, tmp_path):
    assert planner("import", write(tmp_path, *ORDERS), "--dry-run", "--json").json["added"] == 3
    assert totals(planner) == [0, 0, 0, None, None]


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_columns_and_dates_can_be_spelled_out(planner, tmp_path, order, day):
    path = write(tmp_path, "a,b,c", "1,03/04/2026,5")
    mapping = ["--map", "customer_id=a", "--map", "date=b", "--map", "amount=c"]
    assert "--dates" in planner("import", path, *mapping).stderr
    planner("import", path, *mapping, "--as", "orders", "--dates", order)
    assert totals(planner) == [1, 1, 5, day, day]


def test_customers(planner, tmp_path):
    people = "id,name,email,address,zip,newsletter", "7,Kim Roe,k@example.com,4 Fir Way,00501,yes"
    planner("import", write(tmp_path, *ORDERS), write(tmp_path, *people, name="people.csv"))
    assert planner("customers", "--out", "c.csv", "--json").json["rows"] == 2
    columns = "customer_id email first_name last_name postcode orders sales last_order"
    table = [
        ",".join(row[column] for column in [*columns.split(), "may_mail", "may_email"])
        for row in rows(tmp_path / "c.csv")
    ]
    assert table == [
        "007,,,,,1,1200.5,2025-11-01,no,no",
        "7,k@example.com,Kim,Roe,00501,2,19.8,2026-01-15,yes,yes",
    ]


def test_score_lists_everyone_best_first(stocked, planner, tmp_path):
    result = planner("score", "--out", "s.csv")
    table = rows(tmp_path / "s.csv")
    chances = [float(row["p_buy"]) for row in table]
    assert {row["customer_id"] for row in table} == {f"c{n:03}" for n in range(CUSTOMERS)}
    assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] < chances[0] <= 1
    assert all(float(row["expected_sales"]) >= 0 for row in table)
    assert "30 Jun 2025" in result.stdout and "stale" in result.stderr


def test_score_takes_a_window_a_date_and_the_bundled_model(stocked, planner):
    day = str(LAST_DAY.replace(day=20))
    options = ["--days", 14, "--as-of", day, "--bundled-only"]
    outlook = planner("score", *options, "--out", "s.xlsx", "--json").json
    assert (outlook["days"], outlook["as_of"]) == (14, day)


@pytest.mark.parametrize("command", ["customers", "score"])
def test_an_empty_workspace_gives_an_empty_table(planner, command):
    assert planner(command, "--out", "t.csv", "--json").json["rows"] == 0


def test_the_shops_name_and_currency(planner):
    status = planner("shop", "--name", "Tea & Co", "--currency", "eur", "--json").json
    assert (status["name"], status["currency"]) == ("Tea & Co", "EUR")


def test_which_workspace_is_used(planner, tmp_path, data_folder, monkeypatch):
    def used(db=None):
        return planner("status", "--json", db=db).json["workspace"]

    assert used() == str(data_folder / "workspace.db")
    monkeypatch.setenv("PLANNER_DB", "named.db")
    assert used() == str(tmp_path / "named.db")
    assert used("typed.db") == str(tmp_path / "typed.db")
