from itertools import permutations

import pytest

from tests.shops import book, load

ORDERS = "customer_id,email,date,amount"
SYSTEMS = (
    ("till", (ORDERS, "T1,kim@example.com,2025-01-05,10")),
    ("web", ("customer_id,email,first_name", "W9,KIM@example.com,Kim")),
    (None, ("email,date,amount", "kim@example.com,2025-02-05,5")),
)


@pytest.mark.parametrize("files", list(permutations(SYSTEMS)))
def test_an_email_joins_systems_in_any_order(workspace, files):
    for source, lines in files:
        load(workspace, *lines, source=source)
    (kim,) = book(workspace).values()
    assert (kim["customer_id"], kim["first_name"], kim["orders"]) == ("T1", "Kim", "2")


def test_two_ids_in_one_source_stay_two_people(workspace):
    load(workspace, ORDERS, "007,a@example.com,2025-01-05,10", "7,a@example.com,2025-01-05,10")
    load(workspace, "customer_id,email", "W9,a@example.com", source="web")
    assert set(book(workspace)) == {"007", "7"}


def test_one_id_in_two_sources_is_told_apart(workspace):
    load(workspace, "customer_id,first_name", "1,Kim", "2,Lee", source="till")
    load(workspace, "customer_id,first_name", "1,Max", source="web")
    names = {id_: row["first_name"] for id_, row in book(workspace).items()}
    assert names == {"till:1": "Kim", "2": "Lee", "web:1": "Max"}


def test_someone_without_an_id_goes_by_their_email(workspace):
    load(workspace, "email,date,amount", "Kim@Example.com,2025-02-05,5")
    assert list(book(workspace)) == ["kim@example.com"]


def test_a_new_address_replaces_the_old_one_whole(workspace):
    header = "customer_id,first_name,address,address2,postcode"
    load(workspace, header, "1,Kim,4 Fir Way,Apt 2,00501")
    load(workspace, header, "1,,8 Yew Way,,00502")
    kim = book(workspace)["1"]
    assert [kim[field] for field in header.split(",")] == ["1", "Kim", "8 Yew Way", "", "00502"]
