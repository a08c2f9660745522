import pytest

from planner.common.errors import FileError
from planner.importing.fields import FIELDS, LABELS
from planner.importing.parsed import FileKind, ReadOptions, Remembered
from planner.importing.read import preview_file

TILL = Remembered(
    ("Wer", "Wann", "Kasse", "Rest"),
    FileKind.ORDERS,
    {"customer_id": "Wer", "date": "Wann", "amount": "Kasse"},
)
TILL_FILE = ("Laden,Nord,Mai,Bericht", "Kasse,Rest,wann,Wer", "3.50,1.00,2024-05-01,5")


@pytest.fixture
def preview(tmp_path):
    def preview(*lines, **options):
        (tmp_path / "shop.csv").write_text("\n".join(lines))
        return preview_file(tmp_path / "shop.csv", ReadOptions(**options))

    return preview


def test_a_sound_file_shows_its_first_rows(preview):
    shown = preview("customer,date,amount", *["007,2024-05-01,3.50"] * 30)
    assert (shown.system, shown.problem) == ("a spreadsheet of orders", "")
    assert shown.rows == (("007", "2024-05-01", "3.50"),) * 20


@pytest.mark.parametrize(
    ("header", "mapping", "problem"),
    [
        ("customer,date,loot", {}, "--map amount"),
        ("customer,date,amount", {}, "--dates"),
        ("customer,date,amount", {"email": "gone"}, "no column “gone”"),
    ],
)
def test_a_problem_still_leaves_a_mapping_to_mend(preview, header, mapping, problem):
    shown = preview(header, "1,03/04/2024,3.50", mapping=mapping)
    assert problem in shown.problem
    assert shown.mapping["date"] == "date"


def test_only_what_is_no_table_raises(preview):
    with pytest.raises(FileError, match="empty"):
        preview("")


def test_a_remembered_mapping_finds_its_header_and_yields_to_options(read):
    parsed = read(*TILL_FILE, remembered=(TILL,))
    assert parsed.orders.amount.tolist() == [350]
    assert "as you mapped them before" in parsed.notices[0]
    parsed = read(*TILL_FILE, remembered=(TILL,), mapping={"line_total": "Rest"})
    assert parsed.orders.amount.tolist() == [100]


def test_other_columns_are_not_remembered(read):
    assert read("customer,date,amount,Wer", "1,2024-05-01,2,9", remembered=(TILL,)).notices == ()


def test_every_field_has_a_label():
    assert {field for kind in FileKind for field in FIELDS[kind]} == set(LABELS)
