import pytest

from planner.workflows.audiences import audiences
from planner.workflows.customers import book, privacy
from planner.workflows.importing import undo_import
from tests.audiences.asking import kept, save
from tests.shops import dump, load, write


def exclude(shop, *lines):
    file = audiences.read_exclusions(write(shop.path.parent, *lines, name="not these.csv"))
    save(shop, file=file)
    return file


@pytest.mark.parametrize(
    ("lines", "who"),
    [
        (("customer_id", "ann", "dan"), "bob cat eve"),
        (("ANN@example.com", "+1 (555) 010-0003"), "bob dan eve"),
        (("address,city,postcode", "1 fir way,Montreal,H2X1Y4"), "cat dan eve"),
        (("email,date", "eve@example.com,01/02/2025"), "ann bob cat dan"),
    ],
)
def test_a_file_excludes_from_its_audience_only(five, lines, who):
    exclude(five, *lines)
    audiences.copy_audience(five, "A", "B")
    assert kept(five) == kept(five, "B") == who
    assert kept(five, "") == "ann bob cat dan eve"


def test_rows_that_name_nobody_are_reported(five):
    (notice,) = exclude(five, "email,first_name", "ann@example.com,Ann", ",Bob").notices
    assert "line 3" in notice


def test_it_awaits_newcomers_and_outlives_a_merge(five):
    exclude(five, "email", "fay@example.com")
    load(five, "customer_id,email", "fay,fay@example.com")
    assert kept(five) == "ann bob cat dan eve"
    book.merge(five, "dan", "fay")
    assert kept(five) == "ann bob cat eve"


def test_it_outlives_the_import_that_told_whose_address_it_was(five):
    load(five, "customer_id,email", "dan,work@example.com")
    exclude(five, "email", "work@example.com")
    undo_import.undo_latest(five)
    assert "work@example.com" not in "".join(dump(five))
    assert kept(five) == "ann bob cat eve"


def test_it_holds_nothing_readable_of_an_erased_person(five):
    exclude(five, "email,phone,address,postcode", "dan@example.com,555 010 0004,4 Oak St,01970")
    privacy.erase_person(five, "dan")
    stored = five.path.read_bytes().lower()
    assert not [word for word in (b"dan@", b"5550100004", b"oak") if word in stored]
