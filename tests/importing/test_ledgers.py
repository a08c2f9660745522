import pytest

from planner.common.errors import FileError
from planner.importing.parsed import FileKind
from tests.importing.outcomes import buyers, said, sales

PAYPAL = (
    "Date,TimeZone,Name,Type,Status,Currency,Gross,From Email Address,To Email Address,"
    "Transaction ID,Shipping and Handling Amount,Sales Tax,Reference Txn ID,Balance Impact"
)
ME = "m@y.org"
IDA = f"04/02/2025,PDT,Ida Fir,Website Payment,Completed,USD,120.00,i@x.org,{ME},A,12,8,,Credit"
JON = f"04/13/2025,PDT,Jon Yew,Mobile Payment,Completed,USD,30.00,j@x.org,{ME},B,0,0,,Credit"


def test_paypal_counts_only_customers_and_names_the_rest(read):
    parsed = read(
        PAYPAL,
        IDA,
        f"04/02/2025,PDT,Ida Fir,Shopping Cart Item,Completed,USD,100.00,i@x.org,{ME},A,,,,",
        f"04/03/2025,PDT,Jon Yew,General Authorization,Completed,USD,30.00,j@x.org,{ME},X,,,,Memo",
        f"04/04/2025,PDT,Ink Co,General Payment,Completed,USD,-45.00,{ME},s@ink.org,C,,,,Debit",
        f"04/05/2025,PDT,Ink Co,Payment Refund,Completed,USD,5.00,s@ink.org,{ME},D,,,C,Credit",
        f"04/06/2025,PDT,,Bank Deposit to PP Account,Completed,USD,45.00,,{ME},E,,,,Credit",
        f"04/07/2025,PDT,Kit Elm,eCheck Payment,Pending,USD,9.00,k@x.org,{ME},G,,,,Credit",
        f"04/20/2025,PDT,,General Withdrawal,Completed,USD,-60.00,{ME},,F,,,,Debit",
    )
    assert sales(parsed) == (1, 100)
    assert buyers(parsed) == ["Ida Fir", "Kit Elm"]
    assert parsed.payments
    assert "own spending (1 row, −$45.00)" in said(parsed)
    assert "refunds that it received (1 row, $5.00)" in said(parsed)
    assert "payouts and transfers (2 rows, −$15.00)" in said(parsed)


@pytest.mark.parametrize("charges", ["0,0", "12,8", "6,4"])
def test_a_paypal_refund_goes_to_its_buyer_with_its_share_of_charges(read, charges):
    refund = f"04/20/2025,PDT,Ida Fir,Refund,Completed,USD,-60.00,{ME},i@x.org,R,{charges},A,Debit"
    parsed = read(PAYPAL, refund, JON, IDA)
    assert sales(parsed) == (2, 80)
    assert sorted(parsed.people.email) == ["i@x.org", "j@x.org"]
    assert parsed.refunds.order_ref.tolist() == ["A"]


def test_a_refund_of_an_earlier_sale_is_not_the_shops_own(read):
    refund = f"04/20/2025,PDT,Lu Ash,Payment Refund,Completed,USD,-7.00,{ME},l@x.org,R,,,OLD,Debit"
    parsed = read(PAYPAL, JON, refund)
    assert sorted(parsed.people.email) == ["j@x.org", "l@x.org"]
    assert parsed.refunds.order_ref.tolist() == ["OLD"]


def test_a_chargeback_that_was_reversed_is_no_refund(read):
    lost = f"04/20/2025,PDT,Jon Yew,Chargeback,Completed,USD,-30.00,{ME},j@x.org,R,,,B,Debit"
    won = f"04/25/2025,PDT,PayPal,Chargeback Reversal,Completed,USD,30.00,,{ME},S,,,B,Credit"
    assert sales(read(PAYPAL, IDA, JON, lost)) == (1, 100)
    assert sales(read(PAYPAL, IDA, JON, lost, won)) == (2, 130)


def test_foreign_payments_count_as_converted_or_are_refused(read):
    paid = f"04/14/2025,PDT,Mo Oak,Website Payment,Completed,EUR,50.00,m@x.org,{ME},M,10,0,,Credit"
    conversion = "04/14/2025,PDT,,General Currency Conversion,Completed,{},,,{},,,M,{}"
    out, back = (
        conversion.format("EUR,-48.00", "N", "Debit"),
        conversion.format("USD,52.80", "O", "Credit"),
    )
    assert sales(read(PAYPAL, JON, paid, out, back)) == (2, 74)
    with pytest.raises(FileError, match="EUR, USD"):
        read(PAYPAL, JON, paid)


@pytest.mark.parametrize(
    ("header", "kinds"),
    [
        (
            "Datum;Zeitzone;Beschreibung;Währung;Brutto;Transaktionscode;Name;Umsatzsteuer;"
            "Zugehöriger Transaktionscode",
            ("PayPal Express-Zahlung", "Rückzahlung", "Allgemeine Abbuchung"),
        ),
        (
            "Date;Fuseau horaire;Type;Devise;Avant commission;Numéro de transaction;Nom;TVA;"
            "Numéro de la transaction de référence",
            ("Paiement Express Checkout", "Remboursement de paiement", "Virement standard"),
        ),
        (
            "Fecha;Zona horaria;Descripción;Divisa;Bruto ;Id. de transacción;Nombre;"
            "Impuesto de ventas;Id. de referencia de trans.",
            ("Pago con Pago exprés", "Reembolso de pago", "Retirada iniciada por el usuario"),
        ),
        (
            "Data;Fuso orario;Tipo;Valuta;Lordo;Codice transazione;Nome;Imposte sulle vendite;"
            "Codice transazione di riferimento",
            ("Pagamento preautorizzato", "Rimborso di pagamento", "Prelievo generico"),
        ),
        (
            "Datum;Tijdzone;Type;Valuta;Bruto;Transactiereferentie;Naam;Sales Tax;Reference Txn ID",
            ("Express Checkout betaling", "Terugbetaling", "Algemene opname"),
        ),
    ],
)
def test_paypal_in_other_languages(read, header, kinds):
    sale, refund, payout = kinds
    parsed = read(
        header,
        f"02/04/2025;CET;{sale};EUR;1.200,00;A;Ida Fir;200,00;",
        f"03/04/2025;CET;{sale};EUR;-80,00;B;Ink Co;0,00;",
        f"04/04/2025;CET;{refund};EUR;-120,00;C;Ida Fir;0,00;A",
        f"05/04/2025;CET;{payout};EUR;-500,00;D;;0,00;",
    )
    assert (parsed.source, sales(parsed), buyers(parsed)) == ("paypal", (1, 900), ["Ida Fir"])


def test_a_buyers_own_account_is_refused(read):
    spent = f"04/14/2025,PDT,Ink Co,Website Payment,Completed,USD,-45.00,{ME},s@ink.org,C,,,,Debit"
    with pytest.raises(FileError, match="no payment from a customer"):
        read(PAYPAL, spent)


def test_a_ledger_is_no_list_of_customers(read):
    with pytest.raises(FileError, match="suppliers"):
        read(PAYPAL, JON, kind=FileKind.CUSTOMERS)


LEDGER = [
    "2025-04-01,Ida Fir,Sale,40.00,140.00",
    "2025-04-02,Ink Co,Purchase,-25.00,115.00",
    "2025-04-03,Jon Yew,Sale,30.00,145.00",
    "2025-04-04,Ida Fir,Refund,-10.00,135.00",
    "2025-04-05,Ink Co,Refund,5.00,140.00",
    "2025-04-06,,To savings,-100.00,40.00",
]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("header", ["Type,Amount,Balance", "Details,Amount,Left over"])
def test_a_running_balance_marks_a_ledger_in_either_order(read, header, step):
    parsed = read(f"Date,Name,{header}", *LEDGER[::step])
    assert (sales(parsed), buyers(parsed)) == ((2, 60), ["Ida Fir", "Jon Yew"])
    assert "own spending (2 rows, −125.00)" in said(parsed)


def test_debits_may_have_their_own_column_or_no_sign(read):
    split = [
        f"{day},{who},{kind},{amount[1:] + ',' if '-' in amount else ',' + amount},{balance}"
        for day, who, kind, amount, balance in (row.split(",") for row in LEDGER)
    ]
    assert sales(read("Date,Name,Type,Paid out,Paid in,Balance", *split)) == (2, 60)
    unsigned = [row.replace(",-", ",") for row in LEDGER]
    assert sales(read("Date,Name,Type,Amount,Balance", *unsigned)) == (2, 60)


def test_each_currency_has_its_own_balance(read):
    parsed = read(
        "Date,Customer,Currency,Amount,Balance",
        "2025-04-01,Ida Fir,USD,40.00,40.00",
        "2025-04-02,Ink Co,EUR,-25.00,75.00",
        "2025-04-03,Jon Yew,USD,30.00,70.00",
        "2025-04-04,Box Co,EUR,-5.00,70.00",
    )
    assert (sales(parsed), parsed.currency) == ((2, 70), "USD")


def test_a_sale_is_what_was_paid_before_the_fee(read):
    parsed = read(
        "Date,Email,Gross,Fee,Net,Balance",
        "2025-04-01,i@x.org,40.00,-1.00,39.00,39.00",
        "2025-04-02,s@ink.org,-10.00,0.00,-10.00,29.00",
        "2025-04-03,j@x.org,30.00,-1.00,29.00,58.00",
    )
    assert sales(parsed) == (2, 70)


def test_a_payment_against_an_invoice_is_no_refund(read):
    parsed = read(
        "Date,Customer,Type,Debit,Credit,Balance",
        "2025-04-01,Ida Fir,Invoice,40.00,,40.00",
        "2025-04-02,Jon Yew,Invoice,30.00,,70.00",
        "2025-04-03,Ida Fir,Payment,,40.00,30.00",
        "2025-04-04,Jon Yew,Credit note,,5.00,25.00",
    )
    assert sales(parsed) == (2, 65)


def test_a_bank_statement_is_refused(read):
    with pytest.raises(FileError, match="“Balance” is a running balance"):
        read(
            "Date,Name,Type,Amount,Balance",
            "2025-04-01,Ida Fir,Faster payment,40.00,140.00",
            "2025-04-02,Ink Co,Direct debit,-25.00,115.00",
            "2025-04-03,Aunt May,Transfer,500.00,615.00",
        )


def test_a_customers_own_balance_or_a_running_total_is_no_ledger(read):
    rows = [
        f"2025-04-0{day},{who},10.00,{day * 10}" for who in ("a", "b", "c") for day in range(1, 9)
    ]
    parsed = read("Date,Customer,Amount,Points balance", *rows, "2025-04-09,d,-4.00,0")
    assert (sales(parsed), said(parsed)) == ((24, 236), "")
    rows = [f"2025-04-0{day},c{day},10.00,{day * 10}" for day in range(1, 9)]
    assert said(read("Date,Customer,Amount,Balance", *rows)) == ""


def test_payouts_mark_a_ledger_that_has_no_balance(read):
    parsed = read(
        "Date,Email,Type,Amount",
        "2025-04-01,i@x.org,Charge,40.00",
        "2025-04-02,,Payout,-38.00",
        "2025-04-02,,Fee,-2.00",
    )
    assert sales(parsed) == (1, 40)


def test_ways_to_pay_are_not_kinds_of_entry(read):
    rows = [f"2025-04-01,c,{kind},10.00" for kind in ("Invoice", "Transfer", "Check", "Deposit")]
    assert sales(read("Date,Customer,Type,Amount", *rows)) == (4, 40)


def test_payments_and_estimates_are_no_second_sale(read):
    parsed = read(
        "Datum;Kunde;Belegart;Betrag",
        "01.04.2025;Ida Fir;Angebot;40,00",
        "02.04.2025;Ida Fir;Rechnung;40,00",
        "09.04.2025;Ida Fir;Zahlung;40,00",
        "10.04.2025;Ida Fir;Gutschrift;5,00",
    )
    assert sales(parsed) == (1, 35)
    assert "“Zahlung” (1 row, 40.00)" in said(parsed)
