import pytest

from planner.common.errors import FileError
from planner.importing.parsed import DoubtError, FileKind

ANN, BEN, CY = "ann.lee@x.org", "ben.oat@x.org", "cy.ray@x.org"


def sales(parsed):
    return parsed.reconciliation[-1].orders, parsed.reconciliation[-1].amount / 100


@pytest.mark.parametrize(
    "header",
    [
        "Patron e-mail,Gift date,Gift amount,Pledge ref",
        "guestEmailAddr,bookingDt,bookingValue,bookingNo",
        "Courriel acheteur,Date vente,Montant vente,ID Commande",
        "Käufer-E-Mail,Auftragsdatum,Rechnungswert,Auftrag Nr",
    ],
)
def test_a_header_is_matched_by_its_words(read, header):
    rows = f"{ANN},2025-03-01,4.50,A1", f"{ANN},2025-03-01,3.00,A1", f"{BEN},2025-03-02,9.00,A2"
    parsed = read(header, *rows)
    assert (parsed.people.email.tolist(), sales(parsed)) == ([ANN, BEN], (2, 16.5))


def test_somebody_elses_details_and_other_figures_are_not_taken(read):
    parsed = read(
        "Staff email,Buyer email,Ship date,Sale date,Lifetime value,Cost amount,Sale amount",
        f"s@x.org,{ANN},2025-03-09,2025-03-01,900.00,2.00,5.00",
    )
    assert parsed.mapping == {"email": "Buyer email", "date": "Sale date", "amount": "Sale amount"}


def test_cells_tell_what_no_name_does(read):
    people = {
        "a": f"{ANN},(207) 555-0111,Ann Lee,1 Fir Way,Bath,04530",
        "b": f"{BEN},(207) 555-0112,Ben Oat,22 Elm St,Salem,01970",
        "c": f"{CY},(207) 555-0113,Cy Ray,3 Oak Rd,Austin,78701",
    }
    lines = ["a,K1,01,paid", "a,K1,01,paid", "b,K2,02,paid", "c,K3,02,cancelled", "a,K4,09,paid"]
    rows = [
        f"{people[who]},{order},2025-03-{day},{state},{at + 1}.00,shop@x.org"
        for at, (who, order, day, state) in enumerate(line.split(",") for line in lines)
    ]
    parsed = read("p,q,r,s,t,u,v,w,x,amount,z", *rows)
    fields = ("email", "phone", "name", "address", "city", "postcode", "order_id", "date", "status")
    assert [parsed.mapping[field] for field in fields] == list("pqrstuvwx")
    assert sales(parsed) == (3, 11)
    assert "“p” as e-mail" in parsed.notices[0]


def test_a_name_that_its_cells_belie_gives_way(read):
    assert read("name,address", f"Ann Lee,{ANN}").people.email.tolist() == [ANN]


def test_a_billing_address_under_other_words_beats_a_shipping_one(read):
    parsed = read(
        "email,Shipping address,Shipping zip,Bill-to street line,Bill-to post code",
        f"{ANN},9 Far Row,99501,1 Fir Way,04530",
    )
    assert parsed.people[["address", "postcode"]].values.tolist() == [["1 Fir Way", "04530"]]


@pytest.mark.parametrize(
    ("header", "cells", "line"),
    [("Street,No", "High St,14", "14 High St"), ("Straße,Nr.", "Tannenweg,4a", "Tannenweg 4a")],
)
def test_a_number_beside_a_street_is_the_houses(read, header, cells, line):
    parsed = read(
        f"Supporter,{header},Town,Gift date,Gift (£)", f"Ann Lee,{cells},Ely,2025-03-01,25"
    )
    assert parsed.people[["last_name", "address"]].values.tolist() == [["Lee", line]]
    assert sales(parsed) == (1, 25)


def test_a_row_number_is_no_customer_id(read):
    rows = (f"{n},R{n},{ANN},2025-03-0{n},5.00" for n in (1, 2, 3))
    assert len(read("id,order number,email,date,amount", *rows).people) == 1


def test_nor_is_it_taken_for_one_beside_names_that_recur(read):
    rows = (f"{n},2025-03-0{n},5.00,{who}" for n, who in enumerate(["Ann Lee", "Ben Oat"] * 2, 1))
    with pytest.raises(DoubtError, match="--map customer_id=“From”"):
        read("ID,date,amount,From", *rows)


def test_ids_and_dates_may_have_become_a_spreadsheets_numbers(read):
    rows = f"501.0,46095,{ANN},4.00", f"501.0,46095,{ANN},5.00"
    assert sales(read("Gift ref,Gift date,Donor email,Gift amount", *rows)) == (1, 9)


def test_a_list_with_a_date_and_a_sum_stays_a_list(read):
    rows = f"{ANN},Ann Lee,2025-03-01,5000.00", f"{BEN},Ben Oat,2025-03-02,700.00"
    assert read("Email,Name,Create date,Annual revenue", *rows).kind is FileKind.CUSTOMERS


def test_a_row_of_data_with_familiar_words_is_no_header(read):
    rows = f"Lee,{ANN},2025-03-01,5.00,x", f"Price,{BEN},2025-03-02,7.00,Cancelled"
    assert len(read("f1,f2,f3,amount,f5", *rows).people) == 2


@pytest.mark.parametrize(
    ("header", "rows", "net"),
    [
        ("Subtotal,Discount,Tax,Total", ["100,20,8,88", "50,0,5,55"], 130),
        ("Subtotal,Discount,Tax,Total", ["80,20,8,88", "50,0,5,55"], 130),
        ("Subtotal,Tax,Total", ["120,20,120", "60,10,60"], 150),
        ("Subtotal,Shipping,VAT,Total", ["24,6,5,30", "48,12,10,60"], 60),
        ("Subtotal,Shipping,VAT,Total", ["24,5,4,29", "48,7,8,55"], 60),
        ("Gross,Fee,Net", ["100,-3.20,96.80", "50,-1.75,48.25"], 150),
        ("Subtotal,Booking fee,Total", ["100,3.20,103.20", "50,1.75,51.75"], 150),
        ("Gross sales,Discounts,Returns,Net sales", ["100,-10,-20,70", "50,0,0,50"], 120),
        ("Amount,VAT", ["119.00,19.00", "59.50,9.50"], 150),
        ("Amount,VAT", ["100.00,19.00", "50.00,9.50"], 150),
        ("Quantity,Unit price,Discount", ["2,50,0.15", "1,50,0"], 135),
        ("Quantity,Unit price,Discount,Amount", ["2,50,20,100", "1,50,0,50"], 130),
        ("Quantity,Unit price,Tax,Total", ["2,50,8,108", "1,50,4,54"], 150),
        ("Subtotal,zzz,Total", ["100.00,20.00,80.00", "50.00,0.00,50.00"], 130),
        ("zzz,Unit price,Line amount", ["2,50.00,100.00", "1,50.00,50.00"], 150),
        ("SKU,Quantity,Item price", ["M1,2,100.00", "M1,1,50.00"], 150),
    ],
)
def test_the_files_own_sums_say_which_figure_is_the_sale(read, header, rows, net):
    lines = (f"{who},2025-03-01,{row}" for who, row in zip((ANN, BEN), rows, strict=True))
    assert sales(read(f"email,date,{header}", *lines)) == (2, net)


def test_an_orders_discount_on_each_of_its_lines_counts_once(read):
    parsed = read(
        "order,email,date,line total,discount,grand total",
        f"1,{ANN},2025-03-01,30.00,5.00,45.00",
        f"1,{ANN},2025-03-01,20.00,5.00,45.00",
    )
    assert sales(parsed) == (1, 45)


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        ("amount", ["-5.00", "-7.00", "2.00"], "Refunds come to 12.00, against sales of 2.00"),
        ("amount,refund", ["5.00,5.00", "7.00,7.00", "2.00,0"], "“refund” is money paid back"),
        ("amount,status", ["5.00,failed", "7.00,cancelled"], "cancelled or unpaid by “status”"),
        ("amount", ["0", "0.00"], "“amount” is always zero"),
        ("subtotal,total", ["5.00,50.00", "7.00,91.00"], "“total” is 129.00 more than “subtotal”"),
        ("total,zzz", ["108.00,8.00", "54.00,4.00"], "--map tax=“zzz”"),
        ("total,yyy,zzz", ["58.00,50.00,8.00", "25.50,20.00,5.50"], "is the sum of “yyy” and"),
        ("product,unit price,zzz", ["Tea,5.00,2", "Mug,7.00,1"], "--map quantity=“zzz”"),
    ],
)
def test_an_unlikely_result_is_a_question(read, header, rows, cause):
    lines = [
        f"email,date,{header}",
        *(f"p{n}@x.org,2025-03-01,{row}" for n, row in enumerate(rows)),
    ]
    with pytest.raises(DoubtError, match="--as-read") as raised:
        read(*lines)
    assert cause in raised.value.doubt
    assert cause in " ".join(read(*lines, as_read=True).notices)


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (("id,street,zip", "1,Fir Way,04530", "2,Elm St,01970"), "no house number"),
        (("id,street", "1,1 Fir Way"), "no town or postcode"),
        (("id,Agent e-mail", f"1,{ANN}", f"2,{BEN}"), "“Agent e-mail” holds e-mail addresses"),
        (
            (
                "email,date,amount,zzz",
                *(f"p{n}@x.org,2025-03-01,5,{s}" for n, s in enumerate("aab")),
            ),
            "“zzz” may be a status (“a” and “b”)",
        ),
    ],
)
def test_a_lesser_doubt_is_named(read, lines, says):
    assert says in " ".join(read(*lines).notices)


def test_an_ordinary_file_gets_no_notice(read):
    header = "order id,email,date,subtotal,tax,total,weight,cashier"
    assert read(header, f"1,{ANN},2025-03-01,10.00,0.80,10.80,1.25,Jo").notices == ()


def test_a_missing_amount_names_the_columns_with_money(read):
    with pytest.raises(FileError, match="There is money in “yyy” and “zzz”"):
        read("email,date,yyy,zzz", f"{ANN},2025-03-01,5.00,1.10")


@pytest.mark.parametrize(
    ("cell", "parts"),
    [
        ("12 Elm St  Boston  MA  02134  US", ["12 Elm St", "", "Boston", "MA", "02134", "US"]),
        ("9 Pine St, Apt 2, Salem, MA 01970", ["9 Pine St", "Apt 2", "Salem", "MA", "01970", ""]),
        ("7 Pine St Salem MA 01970", ["7 Pine St", "", "Salem", "MA", "01970", ""]),
        (
            "14 High St, Clifton, Bristol BS8 2AA",
            ["14 High St", "Clifton", "Bristol", "", "BS8 2AA", ""],
        ),
        ("Tannenweg 4, 10115 Berlin", ["Tannenweg 4", "", "Berlin", "", "10115", ""]),
        ("12345 Main St", ["12345 Main St", "", "", "", "", ""]),
    ],
)
def test_an_address_in_one_cell_is_parted(read, cell, parts):
    fields = ["address", "address2", "city", "state", "postcode", "country"]
    assert read("id,address", f'1,"{cell}"').people[fields].values.tolist() == [parts]


@pytest.mark.parametrize(
    "dates",
    [
        ["2021-10-19", "2011-08-21", "2009-03-21", "2021-05-30", "2004-12-21"],
        ["2025-01-03", "2025-02-03", "2025-07-03", "13/03/2025", "20/03/2025", "28/03/2025"],
    ],
)
def test_dates_that_a_spreadsheet_has_turned_round_are_a_question(read, dates):
    with pytest.raises(DoubtError, match=r"mixed up the days, months and years.*“date”"):
        read("customer,date,amount", *(f"1,{day},5" for day in dates))


def test_a_subscription_on_one_day_of_the_month_is_not(read):
    days = (f"{year}-{month:02}-21" for year in range(2016, 2026) for month in (1, 7))
    assert sales(read("customer,date,amount", *(f"1,{day},5" for day in days))) == (20, 100)
