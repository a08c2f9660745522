import pytest

from planner.common.errors import FileError
from planner.importing.parsed import AmbiguousError, DecimalMark


@pytest.fixture
def priced(read):
    return lambda *cells, **options: read(
        "customer;date;amount", *(f"c1;2024-05-01;{cell}" for cell in cells), **options
    )


@pytest.mark.parametrize(
    ("cell", "cents", "currency"),
    [
        ("1,234.50", 123450, ""),
        ("$1,234.5", 123450, "$"),
        ("1.234,50 €", 123450, "EUR"),
        ("1\u202f234,50\xa0zł", 123450, "PLN"),
        ("CHF 1'234.50", 123450, "CHF"),
        ("Rs. 1,23,456.00", 12345600, "Rs"),
        ("kr 49,-", 4900, "kr"),
        ("1.234.567", 123456700, ""),
        (".75", 75, ""),
        ("0.125", 13, ""),
        ("1.5E+3", 150000, ""),
    ],
)
def test_spellings(priced, cell, cents, currency):
    parsed = priced(cell)
    assert (parsed.orders.amount.tolist(), parsed.currency) == ([cents], currency)


@pytest.mark.parametrize("cell", ["-4.50", "(4.50)", "$(4.50)", "4.50-", "-$4.50", "−4,50"])
def test_negatives_are_refunds(priced, cell):
    parsed = priced(cell)
    assert (len(parsed.orders), parsed.refunds.amount.tolist()) == (0, [450])


def test_the_decimal_mark_is_the_columns(priced):
    assert priced("1.250", "3,10").orders.amount.tolist() == [125000, 310]
    assert priced("1.250", "3.10").orders.amount.tolist() == [125, 310]


@pytest.mark.parametrize("cells", [["1,250", "40"], ["3,10", "3.10"]])
def test_a_column_that_cannot_tell_is_a_question(priced, cells):
    with pytest.raises(AmbiguousError, match=r"“amount”.*--decimal point"):
        priced(*cells)


def test_the_answer_is_followed(priced):
    assert priced("1,250", decimal=DecimalMark.COMMA).orders.amount.tolist() == [125]


@pytest.mark.parametrize("cell", ["", "ten", "12abc", "1.2.3", "nan", "inf", "9" * 14, "5-6", "5%"])
def test_a_bad_amount_is_rejected(priced, cell):
    parsed = priced("1.00", cell, "2.00")
    assert parsed.orders.amount.tolist() == [100, 200]
    assert [(row.line, row.cells) for row in parsed.rejected] == [(3, ("c1", "2024-05-01", cell))]


def test_two_currency_signs_are_refused(priced):
    with pytest.raises(FileError, match="EUR, GBP"):
        priced("£4.00", "€4.00")


def test_two_currency_codes_are_refused(read):
    with pytest.raises(FileError, match="CAD, USD"):
        read("customer,date,amount,currency", "1,2024-05-01,$4,usd", "2,2024-05-01,$4,CAD")


def test_a_sign_agrees_with_its_code(read):
    assert read("customer,date,amount,currency", "1,2024-05-01,$4,CAD").currency == "CAD"


def test_a_header_can_name_the_currency(read):
    assert read("customer,date,Amount (€)", "1,2024-05-01,4").currency == "EUR"


def test_a_mostly_unreadable_file_is_refused(priced):
    with pytest.raises(FileError, match=r"2 of the 3 rows.*line 3.*“x”.*--map amount="):
        priced("1.00", "x", "y")


def test_a_number_with_an_exponent_has_no_thousands_mark(read):
    assert read("customer,date,amount", "1,2024-05-01,1.250E+01").orders.amount.tolist() == [1250]


def test_a_currency_in_full_width_letters_is_the_same_one(read):
    rows = "1,2024-05-01,2.50,USD", "1,2024-05-01,2.50,\uff35\uff33\uff24"
    assert read("customer,date,amount,currency", *rows).currency == "USD"
