import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from planner.importing.parsed import FileKind, ReadOptions
from planner.store.db.workspace import Workspace
from planner.workflows.importing.import_files import import_files
from planner.workflows.importing.undo_import import undo_latest

ITEMS = """Date,Time Zone,Category,Item,Qty,Gross Sales,Net Sales,\
Transaction ID,Payment ID,Event Type,Customer ID
2025-04-01,UTC,Drinks,Tea,2,$10.00,$10.00,T1,P1,Payment,C1
2025-04-01,UTC,None,Pot,2,$60.00,$60.00,T1,P1,Payment,C1
2025-04-02,UTC,Drinks,Tea,-1,-$5.00,-$5.00,T2,P1,Refund,C1
2025-04-02,UTC,None,Pot,-1,-$30.00,-$30.00,T2,P1,Refund,C1
"""
TRANSACTIONS = """Date,Time Zone,Gross Sales,Net Sales,Tip,Total Collected,\
Transaction ID,Payment ID,Event Type,Customer ID
2025-04-01,UTC,$70.00,$70.00,$3.00,$73.00,T1,P1,Payment,C1
2025-04-02,UTC,-$35.00,-$35.00,$0.00,-$35.00,T2,P1,Refund,C1
2025-04-09,UTC,$4.00,$4.00,$0.00,$4.00,T3,P3,Payment,C1
"""


@pytest.fixture
def bring(tmp_path, workspace):
    def bring(text, **options):
        path = tmp_path / "shop.csv"
        path.write_text(text)
        totals = import_files(workspace, [path], ReadOptions(**options)).totals
        return totals.customers, totals.orders, totals.sales

    return bring


def products(workspace: Workspace):
    query = """SELECT product, category, l.amount FROM order_line l
               JOIN orders o ON o.id = l.order_id WHERE replaced_by IS NULL ORDER BY 1"""
    with closing(sqlite3.connect(workspace.path)) as db:
        return db.execute(query).fetchall()


@pytest.mark.parametrize("files", list(permutations([ITEMS, TRANSACTIONS])), ids=["items", "sums"])
def test_squares_two_exports_give_each_sale_once_with_its_lines(bring, workspace, files):
    bring(files[0])
    for text in (files[1], *files):
        assert bring(text) == (1, 2, 39)
        assert products(workspace) == [("Pot", "", 6000), ("Tea", "Drinks", 1000)]


def test_a_file_once_read_as_plain_is_not_doubled(bring):
    invoices = (
        "id,Amount Due,Customer,Customer Email,Date (UTC),Total\n"
        "in_1,9.00,cus_1,i@x.org,2025-04-01,9.00\n"
    )
    assert bring(invoices, source="plain") == bring(invoices) == bring(invoices) == (1, 1, 9)


def test_rows_once_read_without_their_order_number_are_not_doubled(bring, workspace):
    report = """Date,Transaction Type,Num,Customer,Amount
2025-04-01,Invoice,1,Ida Fir,4.00
2025-04-01,Invoice,1,Ida Fir,5.00
2025-04-02,Invoice,,Ida Fir,1.00
"""
    earlier = report.replace("Num", "Other")
    assert bring(earlier, kind=FileKind.ORDERS, mapping={"order_id": ""}) == (1, 3, 10)
    assert bring(report) == (1, 2, 10)
    undo_latest(workspace)
    assert bring(earlier) == (1, 3, 10)
