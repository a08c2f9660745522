from tests.shops import rows, write

ORDERS = ("customer_id,email,date,amount", "a,a@x.org,2026-01-05,30", "b,,2026-01-06,lots")


def test_rejected_rows_are_saved_with_their_line_and_reason(planner, tmp_path):
    result = planner("import", write(tmp_path, *ORDERS), "--rejects", "bad.csv", "--json").json
    assert (result["added"], result["rejected"]) == (1, 1)
    assert result["files"][0]["reconciliation"][-1]["amount"] == 30
    (row,) = rows(tmp_path / "bad.csv")
    assert (row["line"], row["customer_id"], row["amount"]) == ("3", "b", "lots")
    assert "lots" in row["reason"]


def test_a_customer_is_kept_by_hand(planner, tmp_path):
    planner("import", write(tmp_path, *ORDERS))
    planner("customer", "edit", "a", "first_name=Ann", "phone=+44 20 7946 0001")
    planner("customer", "tag", "a", "vip", "trade")
    planner("customer", "tag", "a", "trade", "--remove")
    planner("customer", "opt-in", "a", "--channel", "sms")
    planner("customer", "opt-out", "a", "--channel", "email")
    shown = planner("customer", "show", "A@x.org", "--json").json
    assert (shown["first_name"], shown["tags"]) == ("Ann", ["vip"])
    assert (shown["standing"]["sms"], shown["standing"]["email"]) == ("yes", "opted out")
    assert "FIELD=VALUE" in planner("customer", "edit", "a", "shoe=9").stderr


def test_erasing_needs_a_yes(planner, tmp_path):
    planner("import", write(tmp_path, *ORDERS))
    assert "--yes" in planner("customer", "erase", "a").stderr
    assert planner("status", "--json").json["customers"] == 1
    planner("customer", "erase", "a", "--yes")
    assert planner("status", "--json").json["customers"] == 0


def test_backup_undo_and_restore(planner, tmp_path):
    planner("import", write(tmp_path, *ORDERS))
    planner("backup", "mine.db")
    assert "already exists" in planner("backup", "mine.db").stderr
    assert planner("undo", "--json").json["orders"] == 0
    assert planner("imports", "--json").json["imports"][0]["undone"]
    assert planner("restore", "mine.db", "--json").json["orders"] == 1
