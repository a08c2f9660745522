import json

import pytest

from planner.common.errors import FileError
from planner.domain.terms import Terms
from planner.exporting.files import Target
from planner.importing.parsed import FileKind
from planner.workflows.campaigns import plan
from planner.workflows.customers import book as keeping
from planner.workflows.customers.privacy import erase_person, export_person
from planner.workflows.workspace.backup import back_up, restore
from planner.workflows.workspace.overview import overview
from tests.shops import book, load, query

ORDERS = (
    "customer_id,email,first_name,last_name,phone,address,postcode,date,amount,code,product",
    "ZQ-991,zelda@quux.org,Zelda,Quuxley,202 555 0199,77 Xylo Way,99501,2025-06-05,300,ZELDA5,Tea",
    "ZQ-991,zelda@quux.org,Zelda,Quuxley,202 555 0199,77 Xylo Way,99501,2025-06-25,200,,Cup",
    "b,b@x.org,Bo,Ng,,1 Elm St,01970,2025-06-09,50,,Tea",
)
TRACES = (b"zelda", b"quux", b"zq-991", b"xylo", b"5550199", b"555 0199")


def traces(workspace):
    files = workspace.path.parent.glob(f"{workspace.path.name}*")
    content = b"".join(path.read_bytes() for path in files).lower()
    return [trace for trace in TRACES if trace in content]


def test_an_erased_person_leaves_no_trace_and_totals_hold(stocked, tmp_path):
    load(stocked, *ORDERS)
    keeping.set_tags(stocked, "ZQ-991", ["quux fan"])
    keeping.annotate(stocked, "ZQ-991", "Zelda rang")
    keeping.edit_customer(stocked, "ZQ-991", {"company": "Quux Ltd"})
    plan.draft(stocked, "Sent", ["card"], Terms(0.5, holdout=0, everyone=True))
    plan.launch(stocked, "Sent")
    plan.draft(stocked, "Draft", ["card"], Terms(0.5, everyone=True))
    keeping.opt_out(stocked, "ZQ-991", None)
    back_up(stocked, Target(tmp_path / "mine.db"))
    restore(stocked.path, tmp_path / "mine.db")
    assert stocked.automatic_backups()
    before = overview(stocked).totals
    assert len(traces(stocked)) == len(TRACES)

    assert erase_person(stocked, "zelda@quux.org") == []
    after = overview(stocked).totals
    assert traces(stocked) == []
    assert (after.customers, after.orders, after.sales) == (
        before.customers - 1,
        before.orders,
        before.sales,
    )
    drawn = "SELECT count(*) FROM contact WHERE campaign_id = 1"
    assert query(stocked, drawn) == [(before.customers,)]


def test_no_import_revives_or_doubles_them(workspace):
    load(workspace, *ORDERS)
    erase_person(workspace, "ZQ-991")
    before = overview(workspace).totals
    again = load(workspace, *ORDERS).files[0]
    load(workspace, "id,email,first_name", "5,Zelda@quux.org,Zelda", source="web")
    load(workspace, "id,name,address,postcode", "6,zelda quuxley,77 Xylo Wy,99501", source="till")
    load(workspace, "email", "zelda@quux.org", kind=FileKind.OPT_OUTS)
    assert (again.added, again.updated, overview(workspace).totals) == (0, 0, before)
    assert traces(workspace) == []


def test_someone_who_shares_their_email_stays_with_the_opt_out(workspace):
    people = ("id,first_name,email,email_consent", "1,Zed,home@x.org,yes", "2,Ann,home@x.org,yes")
    load(workspace, *people)
    load(workspace, "email", "home@x.org", kind=FileKind.OPT_OUTS)
    erase_person(workspace, "1")
    load(workspace, *people)
    assert {label: row["may_email"] for label, row in book(workspace).items()} == {"2": "no"}


def test_the_export_holds_their_records_and_nobody_elses(workspace, tmp_path):
    load(workspace, *ORDERS)
    keeping.annotate(workspace, "ZQ-991", "Rang")
    keeping.opt_out(workspace, "ZQ-991", None)
    export_person(workspace, "ZQ-991", Target(tmp_path / "z.json"))
    text = (tmp_path / "z.json").read_text()
    held = json.loads(text)
    assert [(o["amount"], o["lines"][0]["product"]) for o in held["orders"]] == [
        (300, "Tea"),
        (200, "Cup"),
    ]
    assert (held["notes"][0]["text"], held["consent"][0]["answer"]) == ("Rang", "out")
    assert "b@x.org" not in text


def test_a_restore_carries_opt_outs_and_erasures_forward(workspace, tmp_path):
    load(workspace, *ORDERS, "c,,Cy,Oh,,3 Fir St,01970,2025-06-09,5,,Tea")
    backup = tmp_path / "mine.db"
    back_up(workspace, Target(backup))
    untouched = backup.read_bytes()
    load(workspace, "customer_id,email,date,amount", "c,c@x.org,2025-07-01,9", "d,,2025-07-01,9")
    load(workspace, "email", "c@x.org", "later@x.org", kind=FileKind.OPT_OUTS)
    erase_person(workspace, "ZQ-991")

    restore(workspace.path, backup)
    assert {label: row["may_mail"] for label, row in book(workspace).items()} == {
        "b": "yes",
        "c": "no",
    }
    assert overview(workspace).totals.sales == 555
    assert traces(workspace) == []
    assert backup.read_bytes() == untouched
    load(workspace, "id,email,email_consent", "e,later@x.org,yes")
    assert book(workspace)["e"]["may_email"] == "no"


def test_a_damaged_workspace_can_be_restored(workspace, tmp_path):
    load(workspace, *ORDERS)
    back_up(workspace, Target(tmp_path / "mine.db"))
    content = workspace.path.read_bytes()
    workspace.path.write_bytes(content[:100] + b"\xff" * (len(content) - 100))
    restored = restore(workspace.path, tmp_path / "mine.db")
    assert "too damaged" in restored.notices[1]
    assert overview(restored.workspace).totals.sales == 550


@pytest.mark.parametrize("content", [b"a,b\n1,2\n", None])
def test_a_bad_backup_changes_nothing(workspace, tmp_path, content):
    load(workspace, *ORDERS)
    before = workspace.path.read_bytes()
    (tmp_path / "bad.db").write_bytes(content or before[: len(before) // 2])
    with pytest.raises(FileError, match=r"bad\.db"):
        restore(workspace.path, tmp_path / "bad.db")
    assert workspace.path.read_bytes() == before
