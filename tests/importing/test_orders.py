import pytest

from planner.common.units import day_date
from planner.importing.parsed import NOBODY


def buyers(parsed):
    who = [ref or email for ref, email in zip(parsed.people.ref, parsed.people.email, strict=True)]
    return [None if person == NOBODY else who[person] for person in parsed.orders.person]


def sales(parsed):
    kept = parsed.orders[~parsed.orders.cancelled]
    return kept.amount.sum() - kept.refunded.sum() - parsed.refunds.amount.sum()


def test_ids_are_text_and_blanks_are_nobody(read):
    ids = ["042", "42", "", "Guest", "Mia@Shop.example ", "mia@shop.example", "NA"]
    parsed = read("customer_id,date,amount", *(f"{ref},2024-05-01,3" for ref in ids))
    assert buyers(parsed) == ["042", "42", None, None, *["mia@shop.example"] * 2, "NA"]
    assert parsed.people.ref.tolist() == ["042", "42", "", "NA"]


def test_names_serve_as_ids_with_a_notice(read):
    parsed = read("Customer,Date,Total", "Mia Roe,2024-05-01,3", "mia  roe,2024-05-02,4")
    assert buyers(parsed) == ["Mia Roe"] * 2
    assert parsed.people.last_name.str.lower().tolist() == ["roe"]
    assert "same name" in parsed.notices[0]


def test_namesakes_with_different_emails_stay_apart(read):
    parsed = read(
        "Customer,Email,Date,Total",
        "Mia Roe,a@x.example,2024-05-01,3",
        "Mia Roe,b@x.example,2024-05-02,4",
        "Tom Poe,,2024-05-02,4",
    )
    assert buyers(parsed) == ["a@x.example", "b@x.example", "Tom Poe"]


def test_identical_rows_stay_two_and_a_zero_is_a_free_order(read):
    parsed = read("customer,date,amount", *["1,2024-05-01,3"] * 2, "1,2024-05-02,0")
    assert parsed.orders.amount.tolist() == [300, 300, 0]
    assert parsed.lines.empty


def test_lines_add_up_and_inherit_from_their_order(read):
    parsed = read(
        "order,customer,date,amount,sku,qty,discount,coupon",
        "A,1,2024-05-01,3.00,TEA,2,0.50,",
        "B,2,2024-05-02,9.00,POT,1,,",
        "A,,,4.00,CUP,1,0.25,MAY",
    )
    assert parsed.orders[["ref", "amount", "discount", "code"]].values.tolist() == [
        ["A", 700, 75, "MAY"],
        ["B", 900, 0, ""],
    ]
    assert parsed.lines[["order", "product", "quantity", "amount"]].values.tolist() == [
        [0, "TEA", 2, 300],
        [1, "POT", 1, 900],
        [0, "CUP", 1, 400],
    ]


@pytest.mark.parametrize(
    ("column", "amounts", "expected"),
    [
        ("Order Total", (30, 30, 8, 8), [3000, 800]),
        ("Total", (30, 30, 8, 8), [3000, 800]),
        ("Amount", (30, 30, 8, 8), [3000, 800]),
        ("Total", (30, "", 8, ""), [3000, 800]),
        ("Line Total", (30, 30, 8, 8), [6000, 1600]),
        ("Total", (30, 30, 8, 5), [6000, 1300]),
        ("Amount", (8, 8, 8, 8), [1600, 1600]),
    ],
)
def test_an_order_total_counts_once_and_lines_add_up(read, column, amounts, expected):
    rows = zip("AABB", ["tea", "cup"] * 2, amounts, strict=True)
    parsed = read(
        f"order,customer,date,item,{column}", *(f"{o},1,2024-05-01,{p},{a}" for o, p, a in rows)
    )
    assert parsed.orders.amount.tolist() == expected
    assert parsed.lines.groupby("order").amount.sum().tolist() == expected


def test_a_doubtful_repeat_is_pointed_out_and_can_be_overruled(read):
    lines = ("order,customer,date,amount", "A,1,2024-05-01,5", "A,1,2024-05-01,5")
    assert sales(read(*lines)) == 1000
    assert "--map order_total=" in read(*lines).notices[0]
    assert sales(read(*lines, mapping={"order_total": "amount"})) == 500


def test_prices_show_that_equal_totals_are_the_lines_own(read):
    parsed = read("order,customer,date,price,qty,total", *["A,1,2024-05-01,2.50,2,5.00"] * 2)
    assert sales(parsed) == 1000


def test_price_times_quantity_less_discount(read):
    parsed = read(
        "customer,date,unit price,quantity,discount",
        "1,2024-05-01,2.50,4,1.00",
        "1,2024-05-02,10.00,2,10%",
        "1,2024-05-03,2.50,-1,",
    )
    assert parsed.orders[["amount", "discount"]].values.tolist() == [[900, 100], [1800, 200]]
    assert parsed.refunds.amount.tolist() == [250]


def test_tax_and_shipping_come_off_a_total_only(read):
    row = "A,1,2024-05-01,60.00,6.00,4.00,30.00"
    total = read("order,customer,date,total,tax,shipping,refunded", row, row)
    assert total.orders[["amount", "refunded"]].values.tolist() == [[5000, 2500]]
    assert sales(read("order,customer,date,subtotal,tax,shipping,refunded", row)) == 3000


def test_statuses(read):
    statuses = ["Paid", "Cancelled", "wc-failed", "voided", "Refunded", "partially_refunded", ""]
    parsed = read("customer,date,amount,status", *(f"1,2024-05-01,10,{s}" for s in statuses))
    assert parsed.orders.cancelled.tolist() == [False, True, True, True, False, False, False]
    assert sales(parsed) == 3000


def test_a_cancelled_line_leaves_the_rest_of_its_order(read):
    parsed = read(
        "order,customer,date,amount,status", "A,1,2024-05-01,7,paid", "A,1,2024-05-01,2,cancelled"
    )
    assert sales(parsed) == 700


@pytest.mark.parametrize("status", ["paid", "refunded", "cancelled"])
def test_a_refund_row_is_taken_off_once(read, status):
    parsed = read(
        "order,customer,date,amount,status",
        f"A,1,2024-05-01,7,{status}",
        f"A,1,2024-06-01,-7,{status}",
        "B,1,2024-06-02,3,paid",
    )
    assert sales(parsed) == 300


def test_a_refund_keeps_its_date_and_order(read):
    parsed = read(
        "order,customer,date,amount,type", "A,1,2024-05-01,7,Sale", "A,1,2024-06-01,2,Refund"
    )
    ((ref, person, day, amount),) = parsed.refunds.values.tolist()
    assert (ref, person, str(day_date(day)), amount) == ("A", 0, "2024-06-01", 200)
    assert parsed.orders.amount.tolist() == [700]


def test_a_file_of_refunds_alone(read):
    parsed = read("order,customer,date,amount,item", "A,1,2024-05-01,-7,tea")
    assert (len(parsed.orders), sales(parsed)) == (0, -700)


def test_an_id_shared_by_two_customers_gives_two_orders(read):
    parsed = read("order,customer,date,amount", "A,1,2024-05-01,7", "A,2,2024-05-01,2")
    assert buyers(parsed) == ["1", "2"]
    assert parsed.orders.ref.is_unique
    assert "more than one customer" in parsed.notices[0]


def test_a_walk_in_is_not_given_to_a_customer_with_the_same_receipt_number(read):
    parsed = read("receipt,customer,date,amount", "1,c7,2024-05-01,7", "1,,2024-05-02,2")
    assert buyers(parsed) == ["c7", None]
    assert parsed.orders.ref.is_unique


def test_the_latest_address_wins_as_a_whole(read):
    parsed = read(
        "customer_id,date,amount,address,address2,zip",
        "1,2024-06-01,5,2 New Rd,,00501",
        "1,2024-05-01,5,1 Old Rd,Flat 9,10001",
        "1,2024-07-01,5,,,",
    )
    assert parsed.people[["address", "address2", "postcode"]].values.tolist() == [
        ["2 New Rd", "", "00501"]
    ]


def test_a_refunded_flag_is_not_an_amount(read):
    assert (
        sales(read("customer,date,amount,refunded", "1,2024-05-01,7,1", "1,2024-05-02,3,0")) == 300
    )


def test_a_state_may_be_the_orders(read):
    parsed = read("customer,date,amount,state", "1,2024-05-01,7,canceled", "1,2024-05-02,3,paid")
    assert (sales(parsed), parsed.people.state.tolist()) == (300, [""])


def test_one_id_on_several_days_is_pointed_out(read):
    parsed = read("order,customer,date,amount", "0,1,2024-06-01,7", "0,1,2024-05-02,3")
    assert [str(day_date(day)) for day in parsed.orders.day] == ["2024-05-02"]
    assert "several days" in parsed.notices[0]


def test_a_lone_blank_line_is_not_taken_for_part_of_a_total(read):
    parsed = read("order,customer,date,amount", "A,1,2024-05-01,7", "A,1,2024-05-01,")
    assert [row.line for row in parsed.rejected] == [3]
