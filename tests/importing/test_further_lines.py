"""Sheets that give an order's date and customer only on its first line."""

import pytest

from planner.common.errors import FileError
from planner.importing.parsed import DoubtError
from tests.importing.outcomes import said, sales

ORDERS = [
    ("7", "2025-03-01", "Ann Lee", [("Tea", 5), ("Mug", 5), ("Pot", 10)]),
    ("8", "2025-03-01", "Ben Oat", [("Tea", 5)]),
    ("9", "2025-03-02", "Ann Lee", [("Jam", 4), ("Tea", 5)]),
    ("10", "2025-03-04", "Cy Ray", [("Jam", 4), ("Pot", 10)]),
]


def sheet(header, once):
    yield header
    for number, day, buyer, goods in ORDERS:
        total = sum(price for _, price in goods)
        for at, (item, price) in enumerate(goods):
            cells = {"Order": number, "Date": day, "Customer": buyer, "Item": item, "What": item}
            cells |= {"Amount": f"{price}.00", "Price": f"{price}.00", "Qty": "1"}
            cells |= {"Total": f"{total}.00"}
            yield ",".join("" if at and name in once else cells[name] for name in header.split(","))


@pytest.mark.parametrize(
    ("header", "once"),
    [
        ("Date,Customer,Item,Amount", "Date Customer"),
        ("Date,Customer,Item,Amount", "Date"),
        ("Date,Customer,What,Amount", "Date Customer"),
        ("Order,Date,Customer,Item,Amount", "Order Date Customer"),
        ("Order,Date,Customer,Item,Amount", "Date Customer"),
        ("Date,Customer,Item,Qty,Price", "Date Customer"),
        ("Date,Customer,Item,Qty,Price,Total", "Date Customer Total"),
        ("Date,Customer,Item,Qty,Price,Total", "Date Customer"),
        ("Date,Customer,Item,Total", "Date Customer Total"),
    ],
)
def test_the_lines_make_one_order(read, header, once):
    parsed = read(*sheet(header, once.split()))
    assert sales(parsed) == (4, 48)
    assert parsed.orders.amount.tolist() == [2000, 500, 900, 1400]
    assert parsed.orders.person.tolist() == [0, 1, 0, 2]
    assert parsed.orders.ref.any() == ("Order" in header)


@pytest.mark.parametrize("foot", [[], [",,48.00"]])
def test_bare_figures_may_be_totals_and_so_stop_the_import(read, foot):
    lines = [*sheet("Date,Customer,Amount", ["Date", "Customer"]), *foot]
    with pytest.raises(DoubtError, match="blank in “Date”, such as line 3"):
        read(*lines)
    assert sales(read(*lines, as_read=True)) == (4, 48)


def test_an_orders_total_is_not_one_of_its_lines(read):
    lines = list(sheet("Date,Customer,Item,Amount", ["Date", "Customer"]))
    lines.insert(4, ",,Order total,20.00")
    parsed = read(*lines)
    assert parsed.orders.amount.sum() == 4800
    assert "lines of the order above" in said(parsed)


def test_a_status_on_the_first_line_holds_for_the_others(read):
    rows = "2025-03-01,Ann,Sale,Tea,9.00", ",,,Pot,20.00", "2025-03-02,Ann,Refund,Tea,1.00"
    assert sales(read("Date,Customer,Type,Item,Amount", *rows, ",,,Pot,2.00")) == (1, 26)


def test_an_expense_is_left_out_with_all_its_lines(read):
    rows = "2025-03-01,Ann,Income,Tea,9.00", "2025-03-02,Mill,Expense,Rye,1.00", ",,,Oats,2.00"
    assert sales(read("Date,Name,Side,Item,Amount", *rows)) == (1, 9)


def test_another_customers_row_is_no_further_line(read):
    rows = "2025-03-01,Ann,Tea,5.00", ",Ben,Tea,5.00", ",,Pot,9.00", ",Cy,Jam,4.00"
    with pytest.raises(FileError, match="“Date” is blank"):
        read("Date,Customer,Item,Amount", *rows)


def test_in_a_list_by_customer_a_forgotten_date_is_rejected(read):
    rows = [f"2025-03-{day:02},{name},Tea,5.00" for name in ("Ann", "Ben") for day in range(1, 9)]
    rows[3] = ",Ann,Tea,5.00"
    assert [row.line for row in read("Date,Customer,Item,Amount", *rows).rejected] == [5]
