import pytest

from planner.importing.parsed import FileKind
from tests.customers.consent.asking import may
from tests.shops import load, rows, write

HEADER = "id,name,address,address2,city,postcode"


@pytest.mark.parametrize(
    ("line", "blocked", "free"),
    [
        (
            "14 High St, Clifton, Bristol, BS8 2AA",
            [
                "14 High Street,,Bristol,BS8 2AA",
                "14 High St,Clifton,Bristol,bs82aa",
                "14 High St,,Bristol,",
            ],
            ["14a High St,,Bristol,BS8 2AA", "14 High St,,Bristol,BS9 3AA", "14 High St,,Bath,"],
        ),
        (
            "Rose Cottage, 3 Mill Lane, Ludlow, SY8 1AA",
            ["Rose Cottage,3 Mill Lane,Ludlow,SY8 1AA", "3 Mill Ln,,Ludlow,SY8 1AA"],
            ["33 Mill Lane,,Ludlow,SY8 1AA", "3 Mill Rd,,Ludlow,SY8 1AA"],
        ),
        (
            "Ann Lee, Rose Cottage, Mill Lane, Ludlow, SY8 1AA",
            ["Rose Cottage,Mill Lane,Ludlow,SY8 1AA"],
            ["Ivy Cottage,Mill Lane,Ludlow,SY8 1AA", "3 Mill Lane,,Ludlow,SY8 1AA"],
        ),
        (
            "Hal Haw 7 Pine St Salem MA 01970",
            ["7 Pine Street,,Salem,01970", "7 Pine St,,Salem,", '"7 Pine St, Salem, MA",,,'],
            ["7 Pine Ave,,Salem,01970", "17 Pine St,,Salem,01970", '"7 Pine St, Lynn, MA",,,'],
        ),
        (
            "Hal Haw 7 Broadway New York NY 10004",
            ["7 Broadway,,New York,"],
            ["9 Broadway,,New York,"],
        ),
        ("12345 Main St, Salem", ["12345 Main St,,Salem,01970"], ["12345 Main St,,Lynn,01901"]),
        (
            "14 St Johns Rd Bristol",
            ["14 St John's Road,,Bristol,BS8 2AA"],
            ["14 St Marks Rd,,Bristol,"],
        ),
        (
            "Flat 2 14 High St Bristol BS8 2AA",
            ["14 High St,Flat 2,Bristol,BS8 2AA", "2/14 High St,,Bristol,BS8 2AA"],
            ["14 High St,Flat 3,Bristol,BS8 2AA"],
        ),
        (
            "Anna Meier Alter Tannenweg 4 10115 Berlin",
            ["Alter Tannenweg 4,,Berlin,10115", "Alter Tannenweg 4,Hinterhaus,Berlin,10115"],
            ["Alter Tannenweg 5,,Berlin,10115"],
        ),
        (
            "14, rue de la Paix, 75002 Paris",
            ["14 rue de la Paix,,Paris,75002"],
            ["14 rue du Bac,,Paris,75002"],
        ),
        (
            "Jo Day, PO Box 12, Salem, MA 01970",
            ["P.O. Box 12,,Salem,01970"],
            ["PO Box 13,,Salem,01970"],
        ),
    ],
)
@pytest.mark.parametrize("list_first", [False, True])
def test_an_address_on_one_line_blocks_its_home_alone(workspace, line, blocked, free, list_first):
    homes = [f"{n},Kim Roe{'abcdef'[n]},{home}" for n, home in enumerate([*free, *blocked])]
    steps = [((HEADER, *homes), None), ((line,), FileKind.OPT_OUTS)]
    for lines, kind in steps[::-1] if list_first else steps:
        load(workspace, *lines, kind=kind)
    assert may(workspace, "mail") == set(map(str, range(len(free))))


def test_the_import_counts_its_matches_and_shows_the_rest(planner, workspace, tmp_path):
    load(workspace, "id,email,address,postcode", "1,a@x.org,,", "2,,7 Pine St,01970")
    strangers = [f"s{n}@x.org" for n in range(12)]
    write(tmp_path, "a@x.org", "Hal Haw 7 Pine St Salem MA 01970", *strangers, name="left.csv")
    said = planner("import", "left.csv", "--as", "opt-outs", "--unmatched", "rest.csv").stdout
    assert "2 of 14 entries matched a customer" in said
    assert ("Line 3: s0@x.org" in said, "2 more" in said, "a@x.org" in said) == (True, True, False)
    assert [row["entry"] for row in rows(tmp_path / "rest.csv")] == strangers
    again = planner("import", "left.csv", "--as", "opt-outs", "--json").json
    assert (again["added"], again["matched"], again["unmatched"]) == (0, 2, strangers)


def test_leavers_are_matched_with_the_customers_who_come_along(planner, tmp_path):
    write(tmp_path, "Email Address,UNSUB_TIME", "a@x.org,2025-01-01", name="left.csv")
    write(tmp_path, "id,email", "1,a@x.org", name="people.csv")
    done = planner("import", "left.csv", "people.csv", "--json").json
    assert (done["matched"], [file["name"] for file in done["files"]]) == (
        1,
        ["left.csv", "people.csv"],
    )


def test_scores_and_segments_mark_those_who_opted_out(planner, stocked, tmp_path):
    planner("customer", "opt-out", "c001")
    planner("customer", "opt-out", "c002", "--channel", "email")
    for command in ("score", "segments"):
        assert "see opted_out" in planner(command, "--out", f"{command}.csv").stderr
        marks = {row["customer_id"]: row["opted_out"] for row in rows(tmp_path / f"{command}.csv")}
        assert {id_: mark for id_, mark in marks.items() if mark} == {
            "c001": "all",
            "c002": "email",
        }
