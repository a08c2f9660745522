import pytest

from planner.domain.channel import Channel, Standing
from planner.exporting.files import Target
from planner.importing.parsed import FileKind
from planner.workflows.audiences.proofs import add_proof
from planner.workflows.customers import book as keeping
from planner.workflows.customers.customer_file import customer_file
from planner.workflows.workspace.backup import back_up, restore
from tests.customers.consent.asking import PEOPLE, launch, may, sent
from tests.shops import book, load

BOB = "1,Bob Birch,bob@x.org,207 555 0111,3 Oak Rd,Bath,04530"
CY = "9,Cy Elm,cy@x.org,207 555 0199,8 Ash Ln,Bath,04530"


@pytest.mark.parametrize("first", [0, 1])
def test_a_duplicates_later_yes_does_not_free_the_address_that_left(workspace, first):
    twins = ["1,ann@x.org,unsubscribed,2025-06-01", "2,ann.work@x.org,yes,2025-09-01"]
    for row in twins[first], twins[1 - first]:
        load(workspace, "id,email,email_consent,email_consent_date", row)
    keeping.merge(workspace, "1", "2")
    (ann,) = book(workspace).values()
    assert (ann["email"], ann["may_email"]) == (("ann.work@x.org", "yes"), ("ann@x.org", "no"))[
        first
    ]


@pytest.mark.parametrize("by_list", [False, True])
@pytest.mark.parametrize(
    ("channel", "field", "new", "left"),
    [
        ("email", "email", "new@x.org", "cy@x.org"),
        ("sms", "phone", "207 555 0122", "207 555 0199"),
        ("phone", "phone", "207 555 0122", "207 555 0199"),
        ("mail", "address", "5 Yew Way", "8 Ash Ln"),
    ],
)
def test_agreeing_at_a_new_destination_leaves_the_launched_one_blocked(
    workspace, channel, field, new, left, by_list
):
    load(workspace, f"{PEOPLE},email_consent,sms_consent", f"{BOB},yes,yes", f"{CY},yes,yes")
    launch(workspace, channel)
    if by_list:
        load(workspace, "id", "1", kind=FileKind.OPT_OUTS)
    else:
        keeping.opt_out(workspace, "1", None)
    keeping.edit_customer(workspace, "1", {field: new})
    keeping.opt_in(workspace, "1", Channel(channel))
    assert (may(workspace, channel), sent(workspace, field)) == ({"1", "9"}, {left})


def test_an_old_yes_is_not_revived_by_a_files_yes_at_another_address(workspace):
    load(workspace, f"{PEOPLE},email_consent", f"{BOB},yes", f"{CY},yes")
    launch(workspace, "email")
    load(workspace, "id,unsubscribed on", "1,2025-06-01", kind=FileKind.OPT_OUTS)
    load(workspace, "id,email,email_consent,email_consent_date", "1,new@x.org,yes,2025-09-01")
    assert (may(workspace, "email"), sent(workspace, "email")) == ({"1", "9"}, {"cy@x.org"})


def test_someone_who_agreed_again_may_move(workspace):
    load(workspace, f"{PEOPLE},do_not_contact", f"{BOB},yes")
    keeping.opt_in(workspace, "1", Channel.MAIL)
    keeping.edit_customer(workspace, "1", {"address": "5 Yew Way"})
    assert (may(workspace, "mail"), may(workspace, "phone")) == ({"1"}, set())


def test_a_list_does_not_show_a_blocked_address_as_an_id(workspace):
    load(workspace, "email,email_consent", "ann@x.org,unsubscribed")
    keeping.edit_customer(workspace, "ann@x.org", {"email": "new@x.org"})
    keeping.opt_in(workspace, "new@x.org", Channel.EMAIL)
    launch(workspace, "email")
    assert sent(workspace, "customer_id") == {"new@x.org"}


@pytest.mark.parametrize("named", ["1", "9"])
@pytest.mark.parametrize("parted_by", ["unmerge", "restore"])
def test_an_opt_in_for_merged_people_holds_while_they_are(workspace, tmp_path, named, parted_by):
    load(workspace, f"{PEOPLE},do_not_contact", f"{BOB},yes", f"{CY},")
    back_up(workspace, Target(tmp_path / "apart.db"))
    keeping.merge(workspace, "1", "9")
    assert may(workspace, "mail") == set()
    keeping.opt_in(workspace, named, Channel.MAIL)
    assert may(workspace, "mail") == {"1"}
    if parted_by == "unmerge":
        keeping.unmerge(workspace, named)
    else:
        restore(workspace.path, tmp_path / "apart.db")
    assert may(workspace, "mail") == {"9"}


def test_a_newcomer_after_a_restore_inherits_nothing(workspace, tmp_path):
    back_up(workspace, Target(tmp_path / "empty.db"))
    first = keeping.add_customer(workspace, {"first_name": "Ann", "phone": "207 555 0111"})
    keeping.opt_in(workspace, first, Channel.SMS)
    keeping.opt_out(workspace, first, Channel.MAIL)
    (before,) = book(workspace)
    restore(workspace.path, tmp_path / "empty.db")
    keeping.add_customer(workspace, {"first_name": "Bo", "phone": "207 555 0111"})
    ((id_, row),) = book(workspace).items()
    assert (id_ != before, row["may_sms"], row["opted_out"]) == (True, "no", "")


@pytest.mark.parametrize("how", ["file", "list", "list first", "by hand"])
def test_an_opt_out_reaches_the_same_name_at_that_home_and_nobody_else(workspace, how):
    if how == "list first":
        load(workspace, "email", "bob@x.org", kind=FileKind.OPT_OUTS)
    load(workspace, f"{PEOPLE},do_not_contact", f"{BOB},{'yes' * (how == 'file')}")
    if how == "list":
        load(workspace, "email", "bob@x.org", kind=FileKind.OPT_OUTS)
    if how == "by hand":
        keeping.opt_out(workspace, "1", None)
    load(
        workspace,
        "email,name,address,address2,city,postcode,date,amount",
        "same@x.org,BOB BIRCH,3 Oak Road,,Bath,04530,2025-06-01,5",
        "initial@x.org,B. Birch,3 Oak Rd,,Bath,04530,2025-06-01,5",
        "town@x.org,Bob Birch,3 Oak Rd,,Bath,,2025-06-01,5",
        "district@x.org,Bob Birch,3 Oak Rd,Westside,Bath,04530,2025-06-01,5",
        'line@x.org,Bob Birch,"3 Oak Rd, Bath, ME 04530",,,,2025-06-01,5',
        "wife@x.org,Beth Birch,3 Oak Rd,,Bath,04530,2025-06-01,5",
        "avenue@x.org,Bob Birch,3 Oak Ave,,Bath,04530,2025-06-01,5",
        "far@x.org,Bob Birch,3 Oak Rd,,Bath,14810,2025-06-01,5",
    )
    assert may(workspace, "mail") == {"wife@x.org", "avenue@x.org", "far@x.org"}
    alone = {id_ for id_ in book(workspace) if allowed_alone(workspace, id_)}
    assert alone == may(workspace, "mail")


def allowed_alone(workspace, id_):
    """One customer's file finds their neighbours by another route than the whole book does."""
    return customer_file(workspace, id_).standing[Channel.MAIL] is Standing.ALLOWED


def test_a_bounce_blocks_its_address_and_not_the_person(workspace):
    load(workspace, f"{PEOPLE},email_consent", f"{BOB},yes")
    load(workspace, "id,email,email_consent", "1,bob@x.org,bounced")
    load(workspace, "email,email_consent", "bob@x.org,yes", source="news")
    assert (may(workspace, "email"), may(workspace, "mail")) == (set(), {"1"})
    load(workspace, "id,email,email_consent", "1,new@x.org,yes")
    assert may(workspace, "email") == {"1"}


def test_someone_who_shared_a_blocked_number_is_free_at_their_own(workspace):
    load(workspace, f"{PEOPLE},do_not_contact", f"{BOB},yes", "2,Ann Ash,,207 555 0111,,,,")
    assert may(workspace, "phone") == set()
    keeping.edit_customer(workspace, "2", {"phone": "207 555 0122"})
    assert may(workspace, "phone") == {"2"}


def test_a_proof_passes_the_same_check(workspace):
    load(workspace, f"{PEOPLE},email_consent", f"{CY},yes")
    for address in ("me@x.org", "left@x.org"):
        add_proof(workspace, {"email": address})
    launch(workspace, "email")
    load(workspace, "email", "left@x.org", kind=FileKind.OPT_OUTS)
    assert sent(workspace, "email") == {"cy@x.org", "me@x.org"}
