import pytest

from planner.common.errors import FileError
from tests.importing.outcomes import buyers, said, sales

BOTH = ["Ida Fir", "Jon Yew"]


def by_customer(total, heading="{},,,", first="Customer", sums=("25.00", "7.00")):
    return (
        f"{first},Date,Item,Amount",
        heading.format("Ida Fir"),
        ",2025-04-01,Tea,10.00",
        ",2025-04-02,Pot,15.00",
        *[total.format("Ida Fir", sums[0])] * bool(total),
        heading.format("Jon Yew"),
        ",2025-04-03,Tea,7.00",
        *[total.format("Jon Yew", sums[1])] * bool(total),
    )


@pytest.mark.parametrize("first", ["Customer", ""])
@pytest.mark.parametrize(
    "total",
    [
        "",
        ",,,{1}",
        "{},,,{}",
        "Total for {},,,{}",
        "{} Total,,,{}",
        ",,Subtotal,{1}",
        "Summe {},,,{}",
        "Sous-total {},,,{}",
        ",Totale {},,{}",
    ],
)
def test_headings_name_the_customer(read, first, total):
    parsed = read(*by_customer(total, first=first))
    assert (sales(parsed), buyers(parsed)) == ((3, 32), BOTH)


@pytest.mark.parametrize("heading", ["{},,", "Customer: {},,", "Customer:,{},"])
def test_headings_may_stand_among_the_dates(read, heading):
    rows = [row.removeprefix(",") for row in by_customer(",Total,,{1}", "," + heading)]
    parsed = read("Date,Item,Amount", *rows[1:], "Grand total,,32.00")
    assert (sales(parsed), buyers(parsed)) == ((3, 32), BOTH)


def test_a_heading_may_carry_its_groups_sum_and_address(read):
    parsed = read(
        "Customer,Email,Date,Amount",
        "Ida Fir,i@x.org,,25.00",
        ",,2025-04-01,10.00",
        ",,2025-04-02,15.00",
        "Jon Yew,j@x.org,,7.00",
        ",,2025-04-03,7.00",
    )
    assert (sales(parsed), parsed.people.email.tolist()) == ((3, 32), ["i@x.org", "j@x.org"])


def test_subtotals_check_the_reading(read):
    one = read(*by_customer("Total for {},,,{}", sums=("25.00", "9.00")))
    assert "line 8, “Amount” has 9.00, but the rows above it come to 7.00" in said(one)
    with pytest.raises(FileError, match="do not add up to its subtotals"):
        read(*by_customer("Total for {},,,{}", sums=("99.00", "9.00")))


@pytest.mark.parametrize("total", [",,{1}", "{} Total,,{}", "{},,{}"])
@pytest.mark.parametrize("second", ["Ida Fir", ""])
def test_subtotals_with_no_headings(read, total, second):
    parsed = read(
        "Customer,Date,Amount",
        "Ida Fir,2025-04-01,10.00",
        f"{second},2025-04-02,15.00",
        total.format("Ida Fir", "25.00"),
        "Jon Yew,2025-04-03,7.00",
        total.format("Jon Yew", "7.00"),
    )
    assert (sales(parsed), parsed.orders.person.tolist()) == ((3, 32), [0, 0, 1])


@pytest.mark.parametrize("total", ["{} Total,,{}", "{},Subtotal,{}"])
def test_a_days_subtotal_has_a_date_too(read, total):
    parsed = read(
        "Date,Customer,Amount",
        "2025-04-01,Ida Fir,10.00",
        "2025-04-01,Jon Yew,15.00",
        total.format("2025-04-01", "25.00"),
        "2025-04-02,Jon Yew,7.00",
        total.format("2025-04-02", "7.00"),
    )
    assert (sales(parsed), buyers(parsed)) == ((3, 32), BOTH)


def test_items_do_not_become_customers(read):
    rows = [f",2025-04-0{day},{day},5.00,{day * 5}.00" for day in (1, 2)]
    dearer = [f",2025-04-0{day},1,9.00,9.00" for day in (1, 2)]
    with pytest.raises(FileError, match="customer_id"):
        read(",Date,Qty,Price,Amount", "Green Tea,,,,", *rows, "Tea Pot,,,,", *dearer)


def test_an_orders_further_lines_are_no_subtotals(read):
    rows = ["1,c,2025-04-01,5.00", "1,,,5.00", "2,d,2025-04-02,8.00", "2,,,8.00"]
    assert sales(read("Order,Customer,Date,Line total", *rows)) == (2, 26)


def test_a_customer_may_be_called_total(read):
    parsed = read(*(row.replace("Jon", "Total") for row in by_customer("Total {},,,{}")))
    assert buyers(parsed) == ["Ida Fir", "Total Yew"]


def test_a_list_of_people_with_gaps_has_no_headings(read):
    parsed = read("Email,Last order,Total spent", "a@x.org,,", "b@x.org,2025-04-01,5", "c@x.org,,0")
    assert len(parsed.people) == 3


def test_customers_under_regions(read):
    rows = by_customer("", first="")
    parsed = read(rows[0], "North,,,", *rows[1:4], "South,,,", *rows[4:])
    assert (sales(parsed), buyers(parsed)) == ((3, 32), BOTH)


def test_quickbooks_by_customer_with_jobs_and_credits(read):
    parsed = read(
        "Fir Goods",
        "Sales by Customer Detail",
        ",Date,Transaction Type,Num,Product/Service,Qty,Sales Price,Amount,Balance",
        "Ida Fir,,,,,,,,",
        ",04/01/2025,Invoice,1,Tea,2,5.00,10.00,10.00",
        ",04/01/2025,Invoice,1,Cup,1,10.00,10.00,20.00",
        ",04/01/2025,Invoice,1,,,,,20.00",
        "Total for Ida Fir,,,,,3,,$20.00,",
        "   Garden Shed,,,,,,,,",
        ",04/15/2025,Sales Receipt,2,Pot,1,30.00,30.00,30.00",
        "   Total for Garden Shed,,,,,1,,$30.00,",
        "Total for Ida Fir with sub-customers,,,,,4,,$50.00,",
        "Jon Yew,,,,,,,,",
        ",04/16/2025,Invoice,3,Pot,2,30.00,60.00,60.00",
        ",04/17/2025,Credit Memo,4,Pot,-1,30.00,-30.00,30.00",
        "Total for Jon Yew,,,,,1,,$30.00,",
        "Not Specified,,,,,,,,",
        ",04/18/2025,Sales Receipt,5,Tea,1,5.00,5.00,5.00",
        "Total for Not Specified,,,,,1,,$5.00,",
        "TOTAL,,,,,6,,$85.00,",
        '"Accrual basis Friday, May 2, 2025 09:10 AM GMT-04:00",,,,,,,,',
    )
    assert (sales(parsed), buyers(parsed)) == ((4, 85), BOTH)
    assert parsed.orders.person.tolist() == [0, 0, 1, -1]
    assert "The other rows add up to them." in said(parsed)


def test_quickbooks_desktop_by_item(read):
    parsed = read(
        ",,,Type,Date,Num,Memo,Name,Qty,Sales Price,Amount,Balance",
        ",Drinks,,,,,,,,,,",
        ",,Tea,,,,,,,,,",
        ",,,Invoice,04/14/2025,1,,Ida Fir,2,5.00,10.00,10.00",
        ",,,Invoice,04/15/2025,2,,Jon Yew,1,5.00,5.00,15.00",
        ",,Total Tea,,,,,,3,,15.00,15.00",
        ",Total Drinks,,,,,,,3,,15.00,15.00",
        ",Pot,,,,,,,,,,",
        ",,,Invoice,04/14/2025,1,,Ida Fir,1,30.00,30.00,30.00",
        ",Total Pot,,,,,,,1,,30.00,30.00",
        "TOTAL,,,,,,,,4,,45.00,45.00",
    )
    assert (sales(parsed), buyers(parsed)) == ((2, 45), BOTH)
    lines = parsed.lines[["product", "category"]].to_numpy().tolist()
    assert lines == [["Tea", "Drinks"], ["Tea", "Drinks"], ["Pot", ""]]


def test_a_report_by_account_is_refused(read):
    with pytest.raises(FileError, match="more than once"):
        read(
            ",Date,Transaction Type,Num,Name,Amount",
            "Accounts Receivable (A/R),,,,,",
            ",04/14/2025,Invoice,1,Ida Fir,10.00",
            "Sales,,,,,",
            ",04/14/2025,Invoice,1,Ida Fir,10.00",
        )
