import pytest

from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.workspace.overview import overview
from tests.shops import book, load

SHOP = "Name,Email,Financial Status,Subtotal,Created at,Lineitem name,Billing Name,Phone,"
SHOP += "Billing Address1,Billing Zip"
BEN = "Ben Oat,+12075550111,2 Elm St,04530"
SHEET = "email,name,phone,address,zip,date,amount"


def orders_by_name(workspace):
    return sorted((row["first_name"].title(), row["orders"]) for row in book(workspace).values())


def totals(workspace):
    found = overview(workspace).totals
    return found.customers, found.orders, found.sales


def test_a_buyer_is_known_by_phone_or_by_name_and_address(workspace):
    load(
        workspace,
        SHOP,
        f"#1,,paid,10,2025-03-01,Tea,{BEN}",
        "#1,,,,2025-03-01,Mug,,,,",
        "#2,,paid,10,2025-03-02,Tea,Ben Oat,207 555 0111,9 New Rd,01970",
        "#3,,paid,10,2025-03-03,Tea,BEN OAT,,2 Elm Street,04530",
        "#4,,paid,10,2025-03-04,Tea,,(207) 555-0111,,",
        "#5,,paid,10,2025-03-05,Tea,Bea Oat,,2 Elm St,04530",
        "#6,,paid,10,2025-03-06,Tea,,,,",
    )
    assert (orders_by_name(workspace), totals(workspace)) == (
        [("Bea", "1"), ("Ben", "4")],
        (2, 6, 60),
    )


@pytest.mark.parametrize("step", [1, -1])
def test_they_are_the_listed_customer_with_that_name_and_number(workspace, step):
    listed = ("id,name,phone", "77,Ben Oat,207 555 0111", "78,Bea Oat,207 555 0111")
    for lines in [listed, (SHOP, f"#1,,paid,10,2025-03-01,Tea,{BEN}")][::step]:
        load(workspace, *lines)
    assert {id_: row["orders"] for id_, row in book(workspace).items()} == {"77": "1", "78": "0"}


def test_two_customers_who_fit_are_not_joined_through_them(workspace):
    load(workspace, "id,name,phone", "77,Ben Oat,207 555 0111", "78,Ben Oat,207 555 0111")
    load(workspace, SHOP, f"#1,,paid,10,2025-03-01,Tea,{BEN}")
    assert len(book(workspace)) == 3


@pytest.mark.parametrize("numbered", [False, True])
def test_a_later_export_gives_stored_walk_ins_their_buyer(workspace, numbered):
    header = SHEET + ",order" * numbered
    rows = [
        f",{BEN},2025-03-01,10",
        f",{BEN},2025-03-02,10",
        ",,,,,2025-03-02,10",
        f",{BEN},2025-03-03,-4",
    ]
    rows = [row + f",{n}" * numbered for n, row in enumerate(rows)]
    load(
        workspace, header, *rows, mapping={"name": "", "phone": "", "address": "", "email": "email"}
    )
    assert totals(workspace) == (0, 3, 26)
    later = f",{BEN},2025-04-01,5" + ",9" * numbered
    for _ in range(2):
        load(workspace, f"{header},note", *rows, later)
        assert (totals(workspace), book(workspace).popitem()[1]["sales"]) == ((1, 4, 31), "21.0")


def test_a_column_that_is_now_read_doubles_nothing(workspace):
    rows = [
        "Ann Lee,1 Fir Way,04530,2025-03-01,10,a@x.org,A",
        "Ann Lee,1 Fir Way,04530,2025-03-01,5,a@x.org,A",
    ]
    header = "name,address,zip,date,amount,Patron e-mail,Pledge ref"
    load(workspace, header, *rows, mapping={"email": "", "order_id": ""})
    load(workspace, f"{header},x", *rows, mapping={"order_id": ""})
    assert totals(workspace) == (1, 2, 15)
    load(workspace, f"{header},y", *rows)
    assert totals(workspace) == (1, 1, 15)


def test_the_same_file_read_in_another_way_replaces_its_reading(workspace):
    lines = "customer,date,cost,takings", "1,2025-03-01,4,10", "2,2025-03-02,3,7"
    load(workspace, *lines, mapping={"amount": "cost"})
    load(workspace, *lines, mapping={"amount": "takings"})
    assert totals(workspace) == (2, 2, 17)
    undo_latest(workspace)
    assert totals(workspace) == (2, 2, 7)
