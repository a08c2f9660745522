import pytest

from planner.common.errors import FileError
from planner.common.progress import Cancelled
from planner.importing.parsed import ReadOptions
from planner.store.db.workspace import Workspace
from planner.workflows.importing.import_files import import_files
from planner.workflows.workspace.overview import overview
from tests.shops import book, dump, load, query, write

HEADER = "customer,date,amount"
ORDERS = HEADER, "007,2025-11-01,1200.50", "7,2026-01-15,9.90", "7,2026-01-15,9.90"
ITEMISED = (
    "order_id,customer,email,date,amount,product,email_consent",
    "A,1,a@example.com,2025-01-05,10,Tea,yes",
    "A,1,a@example.com,2025-01-05,20,Pot,yes",
    "A,1,a@example.com,2025-01-09,-10,Tea,yes",
)
CUSTOMERS = "id,name,phone,sms_consent,opt_out", "1,Kim Roe,5550100001,yes,", "2,Lee,,no,", "3,,,,1"


@pytest.mark.parametrize("lines", [ORDERS, ITEMISED, CUSTOMERS])
def test_importing_again_adds_nothing(workspace, lines):
    def facts():
        tables = "shop", "orders", "order_line", "refund", "profile", "consent", "customer"
        return [query(workspace, f"SELECT * FROM {table}") for table in tables]

    assert load(workspace, *lines).files[0].added
    before = facts()
    (again,) = load(workspace, *lines).files
    assert (again.added, again.updated) == (0, 0)
    assert facts() == before


def test_overlapping_exports_add_only_what_is_new(workspace):
    load(workspace, *ORDERS)
    imported = load(workspace, HEADER, *ORDERS[2:], ORDERS[2], "8,2026-01-16,1")
    assert (imported.files[0].added, imported.totals.orders) == (2, 5)
    assert imported.totals.sales == 1231.2


@pytest.mark.parametrize("bad", [("nothing,useful", "1,2"), (HEADER, "1,2025-01-05,£5")])
def test_one_bad_file_stops_them_all(workspace, tmp_path, bad):
    paths = [write(tmp_path, HEADER, "1,2025-01-05,€5"), write(tmp_path, *bad, name="bad.csv")]
    before = dump(workspace)
    with pytest.raises(FileError, match=r"bad\.csv"):
        import_files(workspace, paths, ReadOptions())
    assert dump(workspace) == before


@pytest.mark.parametrize("when", [0.1, 0.5, 0.75, 1])
def test_cancelling_stores_nothing(workspace, tmp_path, when):
    def cancel(step, done):
        if done >= when:
            raise Cancelled

    paths = [write(tmp_path, *ITEMISED), write(tmp_path, *CUSTOMERS, name="people.csv")]
    before = dump(workspace)
    with pytest.raises(Cancelled):
        import_files(workspace, paths, ReadOptions(), progress=cancel)
    assert dump(workspace) == before


@pytest.mark.parametrize("marks", [("$", "USD"), ("USD", "$"), ("", "USD", "")])
def test_the_more_exact_name_of_a_currency_is_kept(workspace, marks):
    for number, mark in enumerate(marks):
        load(workspace, HEADER, f"{number},2025-01-05,{mark} 5")
    assert overview(workspace).money.currency == "USD"


@pytest.mark.parametrize(("ours", "theirs"), [("USD", "CAD"), ("$", "EUR")])
def test_a_second_currency_is_refused(workspace, ours, theirs):
    load(workspace, HEADER, f"1,2025-01-05,{ours} 5")
    with pytest.raises(FileError, match=f"is in {theirs}"):
        load(workspace, HEADER, f"2,2025-01-05,{theirs} 5")


def test_the_exported_book_can_move_to_another_workspace(workspace, tmp_path):
    load(workspace, *CUSTOMERS)
    before = book(workspace)
    other = Workspace(tmp_path / "other.db")
    import_files(other, [tmp_path / "book.csv"], ReadOptions())
    assert book(other) == before


def test_an_order_takes_the_products_of_a_corrected_file(workspace):
    def imported(columns, cells):
        header = f"order_id,customer_id,date,amount,{columns}"
        (file,) = load(workspace, header, f"1,a,2025-01-05,9.00,{cells}").files
        return file.updated

    current = """SELECT product, category FROM order_line
                 WHERE order_id IN (SELECT id FROM orders WHERE replaced_by IS NULL)"""
    imported("product", "tea")
    assert imported("product,category", "tea,drinks") == 1
    assert imported("product,category", "tea,drinks") == 0
    assert imported("product", "tea") == 0
    assert query(workspace, current) == [("tea", "drinks")]


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (("Date,Name,Amount", "2025-01-13,Ann Ash,12"), True),
        (("Date,Name,Email,Amount", "2025-01-13,Ann Ash,ann@x.org,10"), True),
        (("Date,Name,Amount", "2025-01-13,Ann Ash,10", "2025-01-13,Ann Ash,12"), False),
        (("Date,Name,Amount", "2025-01-14,Ann Ash,10", "2025-01-13,Bob Birch,10"), False),
    ],
)
def test_a_row_that_may_be_an_edit_of_a_stored_one_is_named(workspace, lines, named):
    load(workspace, "Date,Name,Amount", "2025-01-13,Ann Ash,10")
    (file,) = load(workspace, *lines).files
    assert any("For 1 new order" in notice for notice in file.notices) == named
