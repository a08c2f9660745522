"""Files whose total would be wrong if a column were passed over."""

import pytest

from planner.importing.parsed import DoubtError
from tests.importing.outcomes import buyers, said, sales

ANN, BEN, CY = "2025-03-01,Ann Lee", "2025-03-02,Ben Oat", "2025-03-03,Cy Ray"
MILL = "2025-03-04,Mill Ltd"


@pytest.mark.parametrize(
    "name", ["amount_cents", "Total (pence)", "Amount in cents", "amountMinorUnits", "price_cents"]
)
def test_whole_cents_are_divided(read, name):
    parsed = read(f"Date,Customer,{name}", f"{ANN},2000", f"{BEN},5", f'{CY},"1,250"')
    assert sales(parsed) == (3, 32.55)
    assert "hundredths" in said(parsed)


def test_charges_in_cents_are_divided_too(read):
    parsed = read("Date,Customer,total_cents,tax_cents", f"{ANN},2400,400", f"{BEN},1200,200")
    assert sales(parsed) == (2, 30)


@pytest.mark.parametrize("cells", ["20.50,usd", "2000,jpy"])
def test_cents_that_may_not_be_cents_stop_the_import(read, cells):
    with pytest.raises(DoubtError, match="named as cents"):
        read("Date,Customer,amount_cents,currency", f"{ANN},{cells}")


@pytest.mark.parametrize(
    ("name", "income", "expense"), [("Type", "Income", "Expense"), ("Art", "Einnahme", "Ausgabe")]
)
@pytest.mark.parametrize("sign", ["", "-"])
def test_a_cash_books_expenses_are_left_out(read, name, income, expense, sign):
    rows = f"{ANN},{income},20.00", f"{BEN},{income},30.00", f"{MILL},{expense},{sign}9.00"
    parsed = read(f"Date,Name,{name},Amount", *rows)
    assert (sales(parsed), buyers(parsed)) == ((2, 50), ["Ann Lee", "Ben Oat"])
    assert f"Left out: “{expense}” (1 row, " in said(parsed)


def test_expenses_beside_no_word_for_income_stop_the_import(read):
    lines = "Date,Name,Type,Amount", f"{ANN},Cake,20.00", f"{MILL},Expense,9.00"
    with pytest.raises(DoubtError, match="--no-sale “Expense”"):
        read(*lines)
    assert sales(read(*lines, no_sale=("Expense",))) == (1, 20)


def test_a_bare_number_beside_a_price_may_be_the_quantity(read):
    header = "Date,Customer,Item,No.,Price"
    rows = f"{ANN},Cake,2,5.00", f"{BEN},Tea,1,3.00", f"{CY},Cake,3,5.00"
    with pytest.raises(DoubtError, match="--map quantity=“No"):
        read(header, *rows)
    assert sales(read(header, *rows, mapping={"quantity": "No."})) == (3, 28)
    numbered = f"{ANN},Cake,1,5.00", f"{BEN},Tea,2,3.00", f"{CY},Cake,3,5.00"
    assert sales(read(header, *numbered)) == (3, 13)


@pytest.mark.parametrize("mark", ["x", "X", "returned"])
def test_a_cross_marks_a_return(read, mark):
    rows = f"{ANN},5.00,{mark}", f"{BEN},30.00,", f"{CY},10.00,-"
    assert sales(read("Date,Customer,Amount,Returned?", *rows)) == (2, 40)


def test_other_words_in_a_column_of_returns_are_named(read):
    parsed = read("Date,Customer,Amount,Returned?", f"{ANN},5.00,partly", f"{BEN},30.00,")
    assert sales(parsed) == (2, 35)
    assert "“partly” (1 row, 5.00)" in said(parsed)
    among_sums = read("Date,Customer,Amount,Refunded", f"{ANN},5.00,yes", f"{BEN},30.00,2.00")
    assert "“yes” (1 row, 5.00)" in said(among_sums)


@pytest.mark.parametrize(("high", "low"), [("20%", "5%"), ("20", "5"), ("0.2", "0.05")])
def test_tax_is_taken_off_by_its_rate(read, high, low):
    rows = f"{ANN},24.00,{high}", f"{BEN},10.50,{low}", f"{CY},7.00,"
    assert sales(read("Date,Customer,Total incl. VAT,VAT rate", *rows)) == (3, 37)


def test_a_rate_beside_a_bare_total_is_named_and_can_be_mapped(read):
    lines = "Date,Customer,Total,VAT %", f"{ANN},24.00,20", f"{BEN},12.00,20"
    parsed = read(*lines)
    assert sales(parsed) == (2, 36)
    assert "--map tax=“VAT %”" in said(parsed)
    assert sales(read(*lines, mapping={"tax": "VAT %"})) == (2, 30)


def test_a_tax_named_with_its_rate_is_an_amount(read):
    lines = "Date,Customer,Total incl. VAT,VAT (20%)", f"{ANN},24.00,4.00", f"{BEN},12.00,2.00"
    assert sales(read(*lines, mapping={"tax": "VAT (20%)"})) == (2, 30)


def test_money_to_somebody_who_bought_nothing_is_named(read):
    lines = "Date,Name,Amount", f"{ANN},60.00", f"{BEN},40.00", f"{BEN},-4.00"
    assert "bought nothing" not in said(read(*lines))
    assert "“Mill Ltd” (1 row, 9.00)" in said(read(*lines, f"{MILL},-9.00"))
    with pytest.raises(DoubtError, match="bought nothing"):
        read(*lines, f"{MILL},-20.00", f"{MILL},-25.00")


@pytest.mark.parametrize("name", ["Gift type", "Type", "Status", "Payment status"])
@pytest.mark.parametrize("word", ["Pledge", "pledged", "Recurring pledge", "Pledged - not paid"])
def test_a_pledge_is_no_sale_but_its_payment_is(read, name, word):
    rows = f"{ANN},20.00,{word}", f"{BEN},5.00,Cash", f"{CY},2.00,Pledge payment"
    assert sales(read(f"Gift date,Donor name,Gift amount,{name}", *rows)) == (2, 7)


@pytest.mark.parametrize(
    ("names", "cells"), [("Type,Status", "Pledge,Paid"), ("Fund,Note", "Roof,Pledged")]
)
def test_a_pledge_that_may_have_been_paid_stops_the_import(read, names, cells):
    lines = f"Date,Donor,Amount,{names}", f"{ANN},20.00,{cells}", f"{BEN},5.00,Gift,"
    with pytest.raises(DoubtError, match=r"“Pledged?” \(1 row, 20.00\)"):
        read(*lines)
    assert sales(read(*lines, as_read=True)) == (2, 25)


def test_a_gift_in_kind_stops_the_import_until_it_is_left_out(read):
    lines = "Date,Donor,Amount,Gift type", f"{ANN},20.00,In kind", f"{BEN},5.00,Cash"
    with pytest.raises(DoubtError, match="--map type=“Gift type” --no-sale “In kind”"):
        read(*lines)
    assert sales(read(*lines, mapping={"type": "Gift type"}, no_sale=("In kind",))) == (1, 5)


@pytest.mark.parametrize("name", ["No.", "No", "Nr.", "#", "Count"])
def test_a_bare_number_may_be_the_quantity_where_no_product_is_named(read, name):
    lines = f"Date,Customer,{name},Price", f"{ANN},2,5.00", f"{BEN},1,3.00", f"{CY},3,5.00"
    with pytest.raises(DoubtError, match=f"--map quantity=“{name}”"):
        read(*lines)
    assert sales(read(*lines, mapping={"quantity": name})) == (3, 28)


@pytest.mark.parametrize("same", ["\uff21\uff0d\uff11\uff10", "A-\uff110", "A-\u0661\u0660"])
def test_an_order_id_is_the_same_in_other_digits(read, same):
    rows = f"A-10,{ANN},20.00", f"{same},{ANN},20.00", f"A-11,{BEN},5.00"
    parsed = read("Order id,Date,Customer,Order total", *rows)
    assert (sales(parsed), parsed.orders.ref.tolist()) == ((2, 25), ["A-10", "A-11"])


@pytest.mark.parametrize(
    "cell", ["2.000,-", "2.000,--", "€ 2.000,–", "2.000,- kr", "2,000.-", "2 000:-", "2,000/-"]
)
def test_a_dash_for_the_cents_shows_a_whole_amount(read, cell):
    parsed = read("Date,Name,Amount", f'{ANN},"{cell}"', f'{BEN},"50,-"', f'{BEN},"-20,-"')
    assert sales(parsed) == (2, 2030)


def test_one_column_gives_both_addresses_and_phones(read):
    rows = f"{ANN},07700 900100,5.00", f"{BEN},ben@x.org,6.00", f"{CY},07700 900102,7.00"
    people = read("Date,Name,Contact,Total", *rows).people
    assert people.email.tolist() == ["", "ben@x.org", ""]
    assert people.phone.tolist() == ["07700 900100", "", "07700 900102"]


@pytest.mark.parametrize("mark", ['""""', "〃", "ditto"])
def test_a_ditto_mark_repeats_the_cell_above(read, mark):
    rows = f"{ANN},5.00", f"{mark},{mark},1.00", f"2025-03-02,{mark},2.00", f"{BEN},7.00"
    parsed = read("Date,Customer,Amount", *rows)
    assert buyers(parsed) == ["Ann Lee", "Ben Oat"]
    assert parsed.orders.person.tolist() == [0, 0, 0, 1]


def test_a_polish_register_of_sales(read):
    parsed = read(
        "Data sprzedaży;Nabywca;Wartość netto;Kwota VAT;Wartość brutto",
        "2025-03-01;Anna Lis;20,00;4,60;24,60",
        "2025-03-02;Jan Kot;10,00;2,30;12,30",
    )
    assert (sales(parsed), buyers(parsed)) == ((2, 30), ["Anna Lis", "Jan Kot"])
