import pytest

from planner.common.errors import InputError
from planner.domain.channel import Channel
from planner.domain.customer import CustomerQuery
from planner.importing.parsed import FileKind
from planner.workflows.customers import book as keeping
from planner.workflows.customers.customer_file import customer_file
from planner.workflows.customers.search import Finder
from planner.workflows.workspace.overview import overview
from tests.shops import book, load

ORDERS = "customer_id,date,amount,first_name,last_name,email,address,postcode"
PEOPLE = "customer_id,first_name,last_name,address,postcode,do_not_contact"


def test_a_correction_stands_until_a_file_has_news(workspace):
    load(workspace, ORDERS, "a,2026-01-05,30,Ann,Lee,a@x.org,1 Elm Stret,01970")
    revision = overview(workspace).revision
    keeping.edit_customer(workspace, "a", {"address": "1 Elm Street"})
    assert overview(workspace).revision == revision

    load(workspace, ORDERS, "a,2026-02-05,30,Ann,Lee,a@x.org,1 Elm Stret,01970")
    assert book(workspace)["a"]["address"] == "1 Elm Street"
    load(workspace, ORDERS, "a,2026-03-05,30,Ann,Lee,a@x.org,7 Oak Road,02134")
    assert book(workspace)["a"]["address"] == "7 Oak Road"


def test_a_detail_can_be_blanked(workspace):
    load(workspace, ORDERS, "a,2026-01-05,30,Ann,Lee,a@x.org,1 Elm St,01970")
    keeping.edit_customer(workspace, "A@x.org", {"email": ""})
    assert (book(workspace)["a"]["email"], book(workspace)["a"]["address"]) == ("", "1 Elm St")


def test_an_added_customer_is_joined_by_their_later_orders(workspace):
    keeping.add_customer(workspace, {"first_name": "Ann", "email": " Ann@X.org "})
    load(workspace, "customer_id,email,date,amount", "7,ann@x.org,2026-01-05,30")
    assert [(r["customer_id"], r["first_name"], r["orders"]) for r in book(workspace).values()] == [
        ("7", "Ann", "1")
    ]
    with pytest.raises(InputError, match="address of customer 7"):
        keeping.add_customer(workspace, {"email": "ann@x.org"})


def test_tags_can_be_searched_and_notes_are_kept(workspace):
    load(workspace, PEOPLE, "a,Ann,Lee,,,", "b,Bo,Ng,,,")
    keeping.set_tags(workspace, "b", ["Wholesale", "vip, wholesale"])
    keeping.annotate(workspace, "b", "Likes [blue]")
    found = Finder(workspace).page(CustomerQuery("wholesale"), None)
    assert [card.label for card in found.customers] == ["b"]
    file = customer_file(workspace, "b")
    assert file.tags == ("vip", "wholesale")
    assert file.notes[0].endswith("Likes [blue]")
    keeping.change_tags(workspace, "b", add=["Local"], remove=["VIP", "absent"])
    assert customer_file(workspace, "b").tags == ("local", "wholesale")


def test_duplicates_are_offered_merged_and_parted(workspace):
    load(
        workspace,
        PEOPLE,
        "1,Ann,Lee,12 Elm Street,01970,",
        "2,A.,LEE,12 elm st,1970,yes",
        "3,Dan,Lee,12 Elm Street,01970,",
    )
    load(workspace, "customer_id,date,amount", "1,2026-01-05,30", "2,2026-01-06,12")
    (pair,), _ = keeping.likely_duplicates(workspace)
    assert (pair.one.label, pair.other.label, pair.shared) == ("1", "2", "address")
    apart = book(workspace)

    keeping.merge(workspace, "1", "2")
    merged = book(workspace)
    assert (set(merged), merged["1"]["sales"], merged["1"]["may_mail"]) == (
        {"1", "3"},
        "42.0",
        "no",
    )
    keeping.unmerge(workspace, "2")
    assert book(workspace) == apart

    keeping.merge(workspace, "1", "2", same=False)
    assert keeping.likely_duplicates(workspace) == ([], 0)
    assert book(workspace) == apart


def test_only_the_user_lifts_an_undated_opt_out(workspace):
    people = ("customer_id,email,email_consent,address,postcode", "a,a@x.org,yes,1 Elm St,1")
    load(workspace, "email", "A@x.org", kind=FileKind.OPT_OUTS)
    assert book(workspace) == {}
    load(workspace, *people)
    assert book(workspace)["a"]["opted_out"] == "all"

    keeping.opt_in(workspace, "a", Channel.EMAIL)
    assert (book(workspace)["a"]["may_email"], book(workspace)["a"]["may_mail"]) == ("yes", "no")
    load(workspace, "email", "A@x.org", kind=FileKind.OPT_OUTS)
    assert book(workspace)["a"]["may_email"] == "yes", "the same file again is no news"
    load(workspace, "email", "A@x.org", "b@x.org", kind=FileKind.OPT_OUTS)
    assert book(workspace)["a"]["may_email"] == "no"


def test_a_bare_list_blocks_by_id_phone_or_address_on_the_channel_named(workspace):
    header = "customer_id,phone,address,postcode"
    rows = ("1,,1 A St,9", "2,+1 202 555 0102,2 B St,9", "3,,3 C Street,9", "4,,4 D St,9")
    load(workspace, header, *rows, source="till")
    lines = (header, "1,,,", ",(202) 555-0102,,", ",,3 c st.,9")
    load(workspace, *lines, kind=FileKind.OPT_OUTS, channel=Channel.MAIL)
    assert [row["opted_out"] for row in book(workspace).values()] == ["mail", "mail", "mail", ""]


def test_consent_keeps_its_source(workspace):
    load(workspace, "customer_id,email,email_consent", "a,a@x.org,yes")
    keeping.opt_out(workspace, "a", None)
    assert [line.partition(": ")[2] for line in customer_file(workspace, "a").consent_lines] == [
        "agreed, e-mail (shop.csv)",
        "opted out, any channel (recorded by you)",
    ]


def test_a_corrected_mapping_is_remembered(workspace):
    mapping = {"customer_id": "Wer", "date": "Wann", "amount": "Was"}
    load(workspace, "Wer,Wann,Was", "a,2026-01-05,30", mapping=mapping)
    load(workspace, "Was,Wer,Wann", "12,b,2026-01-06")
    assert overview(workspace).totals.sales == 42
