from datetime import date

import pytest

from planner.store.sales import ledger
from tests.shops import book, load

HEADER = "order_id,customer,date,amount"


def amounts(workspace, as_of):
    with workspace.reading() as db:
        return sorted(ledger.history(db, as_of)[0]["amount"])


def test_a_refund_counts_from_its_date_and_is_no_purchase(workspace):
    totals = load(workspace, HEADER, "A,1,2025-01-05,100", "A,1,2025-02-01,-30").totals
    assert (totals.orders, totals.sales, totals.last_order) == (1, 70, date(2025, 1, 5))
    assert amounts(workspace, date(2025, 1, 31)) == [100]
    assert amounts(workspace, date(2025, 2, 1)) == [-30, 100]


def test_a_fully_refunded_order_counts_only_until_its_refund(workspace):
    load(workspace, HEADER, "A,1,2025-01-05,100", "B,1,2025-01-02,8", "A,1,2025-02-01,-100")
    person = book(workspace)["1"]
    assert (person["orders"], float(person["sales"])) == ("1", 8)
    assert person["last_order"] == "2025-01-02"
    assert amounts(workspace, date(2025, 1, 31)) == [8, 100]
    assert amounts(workspace, date(2025, 2, 1)) == [8]


@pytest.mark.parametrize("step", [1, -1])
def test_a_refund_finds_its_order_in_another_file(workspace, step):
    files = [("A,1,2025-01-05,100",), ("A,1,2025-02-01,-100", "B,2,2025-02-02,5")]
    for lines in files[::step]:
        totals = load(workspace, HEADER, *lines).totals
    assert (totals.orders, totals.sales) == (1, 5)
    assert book(workspace)["1"]["orders"] == "0"


def test_cancelled_orders_do_not_count(workspace):
    lines = f"{HEADER},status", "A,1,2025-01-05,10,paid", "B,1,2025-01-06,20,cancelled"
    totals = load(workspace, *lines).totals
    assert (totals.orders, totals.sales) == (1, 10)


def test_a_sale_to_nobody_counts_in_the_totals_only(workspace):
    totals = load(workspace, HEADER, "A,1,2025-01-05,10", "B,,2025-01-06,25").totals
    assert (totals.customers, totals.orders, totals.sales) == (1, 2, 35)
    assert amounts(workspace, date(2025, 12, 31)) == [10]


@pytest.mark.parametrize("step", [1, -1])
def test_the_export_that_reaches_later_wins(workspace, step):
    files = [("A,1,2025-01-05,10",), ("A,1,2025-01-05,12", "B,1,2025-02-01,5")]
    for lines in files[::step]:
        totals = load(workspace, HEADER, *lines).totals
    assert (totals.orders, totals.sales) == (2, 17)


def test_at_equal_reach_the_later_import_wins(workspace):
    load(workspace, HEADER, "A,1,2025-01-05,10")
    imported = load(workspace, HEADER, "A,2,2025-01-05,12")
    assert (imported.files[0].added, imported.files[0].updated, imported.totals.sales) == (0, 1, 12)
    assert {id_: row["orders"] for id_, row in book(workspace).items()} == {"1": "0", "2": "1"}


def test_an_order_number_used_again_is_another_order(workspace):
    load(workspace, HEADER, "1,a,2024-01-05,10")
    assert load(workspace, HEADER, "1,b,2025-01-05,12").totals.sales == 22
