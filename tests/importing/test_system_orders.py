from datetime import date

import pytest

from planner.common.errors import FileError
from planner.common.units import day_number
from planner.importing.parsed import NOBODY

SHOPIFY = (
    "Name,Email,Financial Status,Subtotal,Shipping,Taxes,Total,Refunded Amount,Created at,"
    "Lineitem name,Billing Name,Billing Address1,Billing Zip,Shipping Name,Shipping Address1,"
    "Shipping Address2,Shipping Zip"
)
SQUARE = (
    "Date,Gross Sales,Net Sales,Gift Card Sales,Tax,Partial Refunds,Total Collected,"
    "Transaction ID,Payment ID,Event Type,Customer ID,Customer Name"
)


def steps(parsed):
    return [(step.label, step.orders, step.amount) for step in parsed.reconciliation]


def test_shopify_walks_from_its_totals_to_net_sales(read):
    parsed = read(
        SHOPIFY,
        "#1,a@x.org,partially_refunded,80.00,12.00,8.00,100.00,25.00,2024-05-01,Tea",
        "#1,,,,,,,,2024-05-01,Pot",
        "#2,,pending,12.00,0.00,2.00,12.00,0.00,2024-05-02,Tea",
        "#3,a@x.org,voided,7.00,0.00,0.00,7.00,0.00,2024-05-03,Tea",
        "#4,a@x.org,expired,6.00,0.00,0.00,6.00,0.00,2024-05-03,Tea",
        "#5,a@x.org,refunded,5.00,1.00,0.00,6.00,6.00,2024-05-03,Tea",
        "#6,a@x.org,paid,3.00,0.00,0.00,3.00,0.00,someday,Tea",
    )
    assert steps(parsed) == [
        ("In the file", 5, 13400),
        ("Rejected rows", None, -300),
        ("Cancelled", -1, -700),
        ("Failed or unpaid", -1, -600),
        ("Fully refunded", -1, -600),
        ("Tax", None, -1000),
        ("Shipping", None, -1200),
        ("Partial refunds", None, -2000),
        ("Net sales", 2, 7000),
    ]
    assert parsed.orders.person.tolist() == [0, NOBODY, 0, 0, 0]
    assert parsed.orders.cancelled.tolist() == [False, False, True, True, False]


def test_confirming_a_systems_mapping_changes_nothing(read):
    rows = SHOPIFY, "#1,a@x.org,paid,80.00,12.00,8.00,100.00,1,2024-05-01,Tea"
    assert steps(read(*rows, mapping=read(*rows).mapping))[-1] == ("Net sales", 1, 7920)


def test_a_shipping_address_is_a_last_resort_and_never_a_gifts(read):
    sale = "paid,5,0,0,5,0,2024-05-0"
    parsed = read(
        SHOPIFY,
        f"#1,a@x.org,{sale}1,Tea,Ada Yew,1 Fir Way,'04101,Ada Yew,2 Work St,Floor 3,04102",
        f"#2,a@x.org,{sale}2,Tea,,,,Ada Yew,2 Work St,Floor 3,04102",
        f"#3,b@x.org,{sale}2,Tea,,,,Ben Oat,3 Fir Way,,'04103",
        f"#4,c@x.org,{sale}2,Tea,Cal Rye,,,Aunt Rye,4 Fir Way,,04104",
    )
    assert parsed.people[["last_name", "address", "address2", "postcode"]].values.tolist() == [
        ["Yew", "1 Fir Way", "", "04101"],
        ["Oat", "3 Fir Way", "", "04103"],
        ["Rye", "", "", ""],
    ]


def test_a_day_of_walk_ins_makes_no_customers(read):
    assert read(SHOPIFY, "#1,,paid,5,0,0,5,0,2024-05-01,Tea,Card Holder").people.empty


def test_woocommerce_without_its_tax_column_says_so(read):
    parsed = read(
        "Order Number,Order Status,Order Date,Email (Billing),Order Total Amount",
        "1,On hold,2024-05-01,a@x.org,10.00",
        "2,Pending payment,2024-05-01,a@x.org,20.00",
    )
    assert steps(parsed)[-1] == ("Net sales", 1, 1000)
    assert "no column for tax" in parsed.notices[0]


def test_woocommerce_analytics_names_the_export_to_take(read):
    with pytest.raises(FileError, match=r"cannot give a mailing list.*Advanced Order Export"):
        read(
            "Date,Order #,N. Revenue (formatted),Status,Customer,Customer type,Product(s),"
            "Items sold,Coupon(s),Net Sales",
            "2024-05-01,1,$5.00,completed,Ada Yew,new,Tea,1,,5",
        )


def test_square_refunds_find_their_sales_by_either_id(read):
    parsed = read(
        SQUARE,
        "2024-05-09,-$10.00,-$10.00,$0.00,-$1.00,$0.00,-$11.00,TA,PZ,Refund,C1,Ada Yew",
        "2024-05-08,$0.00,$0.00,$0.00,$0.00,-$4.00,-$4.00,TR,PB,Refund,C1,Ada Yew",
        "2024-05-01,$10.00,$10.00,$0.00,$1.00,$0.00,$11.00,TA,PA,Payment,C1,Ada Yew",
        "2024-05-02,$30.00,$30.00,$25.00,$0.00,$0.00,$55.00,TB,PB,Payment,C1,Ada Yew",
        "2024-05-03,$2.00,$2.00,$0.00,$0.00,$0.00,$2.00,TC,,Payment,,Card Holder",
    )
    assert parsed.orders.ref.tolist() == ["PA", "PB", "TC"]
    assert parsed.refunds[["order_ref", "amount"]].values.tolist() == [["PA", 1000], ["PB", 400]]
    assert steps(parsed) == [
        ("In the file", 3, 5300),
        ("Fully refunded", -1, 0),
        ("Gift cards", None, -2500),
        ("Net sales", 2, 2800),
    ]


@pytest.mark.parametrize(
    ("written", "day"), [("03/04/24", date(2024, 3, 4)), ("23/04/2024", date(2024, 4, 23))]
)
def test_etsy_dates_are_month_first_unless_they_show_otherwise(read, written, day):
    parsed = read(
        "Sale Date,Order ID,Buyer User ID,Full Name,Street 1,Ship Zipcode,Order Value",
        f"{written},1,,Ada Yew,1 Fir Way,04101,9.00",
    )
    assert parsed.orders.day.tolist() == [day_number(day)]
    assert parsed.consents.values.tolist() == [[0, "all", "none", 0, 0]]


def test_a_plain_subtotal_is_reconciled_with_its_total(read):
    parsed = read("customer,date,subtotal,tax,total", "1,2024-05-01,10.00,2.00,12.50")
    assert steps(parsed) == [
        ("In the file", 1, 1250),
        ("Tax", None, -200),
        ("Other charges and credits", None, -50),
        ("Net sales", 1, 1000),
    ]


def test_gross_sales_are_reconciled_through_their_discounts(read):
    parsed = read("customer,date,gross sales,discount", "1,2024-05-01,10.00,2.00")
    assert [step[2] for step in steps(parsed)] == [1000, -200, 800]
    assert parsed.orders.total.tolist() == [800]
