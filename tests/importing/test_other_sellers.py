"""Payment processors and marketplaces, whose files are not quite the shop's own."""

import pytest

from planner.domain.channel import Channel
from planner.workflows.customers import book as keeping
from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.workspace.overview import overview
from tests.shops import book, load

STORE = (
    "order_id,email,date,amount",
    "1,a@x.org,2026-01-05,20.00",
    "2,a@x.org,2026-01-05,20.00",
    "3,b@x.org,2026-01-09,50.00",
)
STRIPE = (
    "id,Created date (UTC),Amount,Amount Refunded,Currency,Status,Customer ID,Customer Email",
    "ch_1,2026-01-06 01:00:00,20.00,0.00,usd,Paid,cus_a,a@x.org",
    "ch_2,2026-01-09 10:00:00,59.50,0.00,usd,Paid,cus_b,b@x.org",
    "ch_3,2026-01-05 10:00:00,20.00,0.00,usd,Paid,cus_c,c@x.org",
    "ch_4,2026-02-09 10:00:00,50.00,0.00,usd,Paid,cus_b,b@x.org",
)
ETSY = (
    "Sale Date,Order ID,Buyer User ID,Full Name,First Name,Last Name,Number of Items,Street 1,"
    "Ship City,Ship Zipcode,Ship Country,Currency,Order Value,Discount Amount,Order Total",
    "01/05/26,9001,annl,Ann Lee,Ann,Lee,1,1 Elm St,Salem,01970,United States,USD,20,0,20",
)


@pytest.mark.parametrize("files", [(STORE, STRIPE), (STRIPE, STORE)])
def test_a_sale_in_both_a_store_and_its_processor_counts_once(workspace, files):
    load(workspace, *files[0])
    alone = overview(workspace).totals
    notices = load(workspace, *files[1]).files[0].notices
    totals = overview(workspace).totals
    assert (totals.orders, totals.sales) == (5, 160)
    assert {row["email"]: row["orders"] for row in book(workspace).values()} == {
        "a@x.org": "2",
        "b@x.org": "2",
        "c@x.org": "1",
    }
    assert any("2 sales came both" in notice for notice in notices)
    undo_latest(workspace)
    assert overview(workspace).totals == alone


def test_a_marketplace_buyer_needs_consent_even_for_post(workspace):
    load(workspace, *ETSY)
    assert book(workspace)["annl"]["may_mail"] == "no"
    keeping.opt_in(workspace, "annl", Channel.MAIL)
    assert book(workspace)["annl"]["may_mail"] == "yes"
