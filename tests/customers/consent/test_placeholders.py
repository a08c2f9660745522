from itertools import product

import pytest

from planner.importing.parsed import FileKind
from planner.workflows.customers.privacy import erase_person
from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.workspace.overview import overview
from tests.customers.consent.asking import may
from tests.shops import book, load

_FIRST, _LAST = ("Ann", "Bob", "Cat", "Dee", "Eve"), ("Ash", "Elm", "Oak")
NAMES = [" ".join(name) for name in product(_FIRST, _LAST)]
ORDERS = "email,name,address,postcode,date,amount,newsletter"


def orders(email, names, day=1):
    return [
        f"{email},{name},{NAMES.index(name) + 1} Fir Way,04530,2025-06-{day:02},10,yes"
        for name in names
    ]


@pytest.mark.parametrize(
    ("email", "names", "customers"),
    [("guest@x.org", 2, 2), ("till@x.org", 10, 10), ("family@x.org", 9, 1), ("guest@x.org", 1, 1)],
)
def test_an_address_that_many_names_share_is_nobodys(workspace, email, names, customers):
    load(workspace, ORDERS, *orders(email, NAMES[:names]), *orders(email, NAMES[:names], 2))
    assert len(may(workspace, "mail")) == customers
    assert len(may(workspace, "email")) == (customers == 1)
    assert overview(workspace).totals.sales == 20 * names


def test_a_later_file_with_few_names_knows_it(workspace):
    load(workspace, ORDERS, *orders("till@x.org", NAMES[:10]))
    load(workspace, ORDERS, *orders("till@x.org", NAMES[9:11], 2))
    assert sorted(row["orders"] for row in book(workspace).values()) == ["1"] * 10 + ["2"]


def test_nameless_orders_under_a_stock_address_are_walk_ins(workspace):
    load(workspace, "email,date,amount", "guest@x.org,2025-06-01,5", "a@x.org,2025-06-01,7")
    assert (list(book(workspace)), overview(workspace).totals.sales) == (["a@x.org"], 12)


def test_orders_that_were_lumped_get_their_buyers_and_are_not_doubled(workspace):
    early = [
        *orders("till@x.org", NAMES[:5]),
        f"till@x.org,{NAMES[0]},1 Fir Way,04530,2025-06-03,-4,",
    ]
    load(workspace, ORDERS, *early)
    assert len(book(workspace)) == 1
    for _ in range(2):
        load(workspace, ORDERS, *early, *orders("till@x.org", NAMES[5:], 2))
        sales = sorted(float(row["sales"]) for row in book(workspace).values())
        assert (sales, overview(workspace).totals.sales) == ([6, *[10] * 14], 146)


def test_it_joins_no_records_and_carries_no_opt_out(workspace):
    header = "id,name,email,phone,address,postcode,sms_consent,do_not_contact"
    people = [
        f"{n},{name},noreply@x.org,207 555 0100,{n + 1} Fir Way,04530,yes,{'yes' * (n == 0)}"
        for n, name in enumerate(NAMES)
    ]
    load(workspace, header, *people)
    load(workspace, "id,name,email", "w,Zed Yew,noreply@x.org", source="web")
    (listed,) = load(workspace, "email", "noreply@x.org", kind=FileKind.OPT_OUTS).files
    assert (len(book(workspace)), len(may(workspace, "mail")), listed.matched) == (16, 14, 0)
    assert may(workspace, "sms") == may(workspace, "phone") == set()

    erase_person(workspace, "1")
    load(workspace, "id,name,email", "v,Una Fir,noreply@x.org", source="web")
    assert "v" in book(workspace)


def test_someones_own_address_wins_over_it_and_undo_takes_it_back(workspace):
    load(
        workspace, "id,name,email,newsletter", "0,Ann Ash,own@x.org,yes", "1,Ann Elm,till@x.org,yes"
    )
    before = book(workspace)
    load(workspace, "id,name,email", *(f"{n},{name},till@x.org" for n, name in enumerate(NAMES)))
    assert may(workspace, "email") == {"0"}
    undo_latest(workspace)
    assert book(workspace) == before


@pytest.mark.parametrize(("records", "mailable"), [(49, 49), (50, 0)])
def test_an_address_that_a_crowd_shares_gets_no_post(workspace, records, mailable):
    load(workspace, "id,address,postcode", *(f"{n},1 Shop St,04530" for n in range(records)))
    assert len(may(workspace, "mail")) == mailable
