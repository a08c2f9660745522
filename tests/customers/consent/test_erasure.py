import json

import pytest

from planner.common.errors import InputError
from planner.exporting.files import Target
from planner.importing.parsed import FileKind
from planner.workflows.customers import book as keeping
from planner.workflows.customers.privacy import erase_person, erasure_of, export_person
from planner.workflows.importing.undo_import import undo_latest
from planner.workflows.workspace.backup import back_up, restore
from tests.customers.consent.asking import PEOPLE, launch, may, sent, stored
from tests.shops import book, load, query

BOB = "1,Bob Birch,bob@x.org,207 555 0111,3 Oak Rd,Bath,04530"


@pytest.mark.parametrize(
    ("entry", "again"),
    [
        ("207 555 0111", "5,Robert Birch,rob@y.org,+1 207 555 0111,9 Elm St,Bath,04530"),
        ("Bob Birch 3 Oak Rd Bath ME 04530", "5,Robert Birch,rob@y.org,,3 Oak Road,Bath,04530"),
        ("3 Oak Rd, Bath, ME 04530", "5,Robert Birch,rob@y.org,,3 Oak Rd,Bath,"),
        ("bob@x.org", "5,B Birch,rob@y.org,,3 Oak Road,Bath,04530"),
    ],
)
@pytest.mark.parametrize("restored", [False, True])
def test_an_opt_out_outlasts_the_erasure_with_no_trace(workspace, tmp_path, entry, again, restored):
    load(workspace, PEOPLE, BOB)
    back_up(workspace, Target(tmp_path / "mine.db"))
    load(workspace, entry, kind=FileKind.OPT_OUTS)
    erase_person(workspace, "1")
    if restored:
        restore(workspace.path, tmp_path / "mine.db")
    traces = (b"birch", b"bob@", b"5550111", b"oakrd", b"oak rd")
    assert [trace for trace in traces if trace in stored(workspace)] == []
    load(workspace, PEOPLE, again, "6,Cy Elm,,,8 Ash Ln,Bath,04530", source="till")
    assert (set(book(workspace)), may(workspace, "mail")) == ({"5", "6"}, {"6"})


def test_a_withdrawal_outlasts_it_too(workspace):
    for answer in ("yes", "no"):
        load(workspace, "id,email,email_consent", f"1,bob@x.org,{answer}")
    erase_person(workspace, "1")
    assert b"bob@" not in stored(workspace)
    keeping.add_customer(workspace, {"email": "bob@x.org"})
    assert [row["opted_out"] for row in book(workspace).values()] == ["email"]


@pytest.mark.parametrize(
    ("agreed", "refusing"),
    [
        ("2,lees@x.org", "2,dan@x.org"),
        ("2,lees@x.org", "3,lees@x.org"),
        (",lees@x.org", "3,lees@x.org"),
    ],
)
def test_another_records_yes_at_their_address_can_still_be_withdrawn(workspace, agreed, refusing):
    load(workspace, "id,email,email_consent", f"{agreed},yes", "9,cy@x.org,")
    undo_latest(workspace)
    load(workspace, "id,name,email", "1,Ann Lee,lees@x.org", "3,Dan Lee,")
    erase_person(workspace, "1")
    assert b"lees@" not in stored(workspace)
    load(workspace, "id,email,email_consent", f"{refusing},no")
    assert book(workspace)[refusing[0]]["opted_out"] == "email"


def test_a_name_and_a_home_from_two_merged_records_are_one_persons(workspace):
    twin = "Bob Birch,,,3 Oak Rd,Bath,04530"
    load(workspace, PEOPLE, "1,Eve Birch,,,3 Oak Rd,Bath,04530", "2,Bob Birch,,,,,", f"3,{twin}")
    keeping.merge(workspace, "1", "2")
    assert erasure_of(workspace, "1").whom == "Bob Birch, with their other record 3"


def test_and_leave_no_trace_and_no_import_revives_them(workspace):
    load(workspace, PEOPLE, "1,Eve Birch,,,3 Oak Rd,Bath,04530", "2,Bob Birch,,,,,")
    keeping.merge(workspace, "1", "2")
    keeping.opt_out(workspace, "1", None)
    erase_person(workspace, "1")
    assert b"birch" not in stored(workspace)
    load(workspace, PEOPLE, "3,Bob Birch,,,3 Oak Rd,Bath,04530", source="till")
    assert book(workspace) == {}


def test_their_other_record_goes_with_them_and_a_lookalike_is_named(workspace):
    load(
        workspace,
        f"{PEOPLE},do_not_contact",
        f"{BOB},yes",
        "2,BOB BIRCH,b2@x.org,,3 Oak Road,Bath,04530,",
        "3,B. Birch,,,3 Oak Rd,Bath,04530,",
        "4,Beth Birch,,207 555 0111,3 Oak Rd,Bath,04530,",
        "5,Bob Birch,junior@x.org,,3 Oak Rd,Bath,04530,",
        "6,Bob Birch,,,1 Far Way,Lynn,01901,",
    )
    keeping.merge(workspace, "1", "5", same=False)
    assert erasure_of(workspace, "1").whom == "Bob Birch, with their other record 2"
    (notice,) = erase_person(workspace, "1")
    assert "remain under 3." in notice
    assert (set(book(workspace)), may(workspace, "mail")) == ({"3", "4", "5", "6"}, {"4", "6"})


def test_they_leave_a_list_on_which_a_former_merge_put_their_details(workspace):
    load(workspace, PEOPLE, "0,Ann Ash,,,,,", BOB, "9,Cy Elm,,,8 Ash Ln,Bath,04530")
    keeping.merge(workspace, "0", "1")
    launch(workspace, "mail")
    keeping.unmerge(workspace, "0")
    keeping.edit_customer(workspace, "0", {"address": "1 Fir Way", "postcode": "04530"})
    erase_person(workspace, "1")
    assert (sent(workspace, "address"), b"birch" in stored(workspace)) == ({"8 Ash Ln"}, False)


@pytest.mark.parametrize("who", ["Zed@x.org", "R-77"])
def test_a_reviewer_who_is_no_customer_can_be_seen_and_erased(workspace, tmp_path, who):
    reviews = (
        "customer_id,email,review,rating",
        "R-77,zed@x.org,Soggy quiche,1",
        ",b@x.org,Fine,4",
    )
    load(workspace, *reviews, kind=FileKind.FEEDBACK)
    load(workspace, "email", "zed@x.org", kind=FileKind.OPT_OUTS)
    back_up(workspace, Target(tmp_path / "mine.db"))
    export_person(workspace, who, Target(tmp_path / "zed.json"))
    held = json.loads((tmp_path / "zed.json").read_text())
    assert [message["text"] for message in held["feedback"]] == ["Soggy quiche"]

    erase_person(workspace, who)
    restore(workspace.path, tmp_path / "mine.db")
    load(workspace, *reviews, kind=FileKind.FEEDBACK)
    assert query(workspace, "SELECT text FROM feedback") == [("Fine",)]
    assert [trace for trace in (b"zed@", b"quiche", b"r-77") if trace in stored(workspace)] == []
    with pytest.raises(InputError, match="No customer or reviewer"):
        erase_person(workspace, who)


def test_an_import_says_that_it_left_an_erased_person_out(workspace):
    load(workspace, PEOPLE, BOB)
    erase_person(workspace, "1")
    (file,) = load(workspace, PEOPLE, BOB).files
    assert "The details of 1 person whom you erased were left out." in file.notices
