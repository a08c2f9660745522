import pytest

from planner.common.errors import FileError
from planner.domain.channel import EVERY_CHANNEL, Answer
from planner.importing.parsed import FileKind
from tests.importing.outcomes import buyers, said, sales


def needs_consent(parsed):
    consents = parsed.consents
    marked = (consents.channel == EVERY_CHANNEL) & (consents.answer == Answer.NONE.value)
    return marked.sum() == len(parsed.people)


def test_ebay_transactions_with_several_items_and_a_refund(read):
    parsed = read(
        "--,--,--",
        "Transaction report",
        "Transaction creation date,Type,Order number,Buyer username,Buyer name,Net amount,Item ID,"
        "Item title,Quantity,Item subtotal,Shipping and handling,Seller collected tax,"
        "Gross transaction amount,Transaction currency",
        '"Apr 9, 2025",Payout,--,--,--,-20,--,--,--,--,--,--,--,USD',
        '"Apr 8, 2025",Refund,11-1,idaf,Ida Fir,-9,--,--,--,--,--,--,-11,USD',
        '"Apr 3, 2025",Hold,11-2,jony,Jon Yew,-7,--,--,--,--,--,--,-7,USD',
        '"Apr 2, 2025",Order,11-2,jony,Jon Yew,7,3,Cup,1,8,0,--,8,USD',
        '"Apr 1, 2025",Order,11-1,idaf,Ida Fir,48,--,--,--,--,--,--,55,USD',
        '"Apr 1, 2025",Order,11-1,--,--,--,1,Tea,2,20,5,--,--,USD',
        '"Apr 1, 2025",Order,11-1,--,--,--,2,Pot,1,30,0,--,--,USD',
    )
    assert (sales(parsed), buyers(parsed)) == ((2, 48), ["Ida Fir", "Jon Yew"])
    assert parsed.lines["product"].tolist() == ["Cup", "Tea", "Pot"]
    assert "payouts and transfers (1 row, −$20.00)" in said(parsed)
    assert needs_consent(parsed)


def test_ebay_orders_count_a_summary_row_once(read):
    parsed = read(
        ",,,,,,,,,,,,",
        "Sales Record Number,Order Number,Buyer Username,Buyer Name,Post To Name,"
        "Post To Address 1,Item Number,Quantity,Sold For,Postage And Packaging,Total Price,"
        "Sale Date,Paid On Date",
        "1,11-1,idaf,Ida Fir,Ida Fir,1 Elm St,,3,£50.00,£4.00,£54.00,Apr-01-25,Apr-01-25",
        "1,11-1,idaf,,,,7,2,£10.00,,,Apr-01-25,",
        "1,11-1,idaf,,,,8,1,£30.00,,,Apr-01-25,",
        "2,,jony,Jon Yew,,,7,2,£10.00,£1.00,£21.00,Apr-02-25,Apr-02-25",
        "3,11-3,jony,Jon Yew,,,7,1,£10.00,£1.00,£11.00,Apr-03-25,",
        "3,record(s) downloaded,from Apr-01-25 to Apr-30-25",
        "Seller ID : fir_goods",
    )
    assert sales(parsed) == (2, 70)
    assert parsed.orders.total.tolist() == [5400, 2100, 1100]
    assert parsed.people.address.tolist() == ["1 Elm St", ""]
    assert needs_consent(parsed)


def test_etsy_items_take_the_orders_discount_once(read):
    parsed = read(
        "Sale Date,Item Name,Buyer,Quantity,Price,Discount Amount,Item Total,Listing ID,"
        "Ship Name,Ship Address1,Ship Zipcode,Order ID",
        "04/01/25,Tea,Ida Fir (idaf),1,4.00,6.00,4.00,1,Ida Fir,1 Elm St,04530,91",
        "04/01/25,Pot,Ida Fir (idaf),1,30.00,6.00,30.00,2,Ida Fir,1 Elm St,04530,91",
        "04/02/25,Tea,Jon Yew,2,4.00,0,8.00,1,Jon Yew,2 Elm St,04530,92",
    )
    assert (parsed.source, sales(parsed), parsed.people.ref[0]) == ("etsy", (2, 36), "idaf")
    assert needs_consent(parsed)


def test_squarespace_orders(read):
    parsed = read(
        "Order ID,Email,Financial Status,Paid at,Subtotal,Shipping,Taxes,Amount Refunded,Total,"
        "Discount Amount,Created at,Lineitem name,Lineitem price,Lineitem variant,Cancelled at",
        "01,i@x.org,PAID,2025-04-01,50.00,5.00,4.00,0,49.00,10.00,2025-04-01,Tea,20.00,,",
        "01,i@x.org,,,,,,,,,,Pot,30.00,,",
        "02,j@x.org,refunded,2025-04-02,20.00,0,0,20.00,20.00,0,2025-04-02,Tea,20.00,,",
    )
    assert (parsed.system, parsed.source, sales(parsed)) == ("Squarespace orders", "plain", (1, 40))


@pytest.mark.parametrize(
    "header",
    [
        "Order number,Date created,Contact email,Item,Qty,Price,Billing name,Billing state,"
        "Billing address,Billing zip/postal code,Payment status,Shipping rate,Total tax,Total,"
        "Refunded amount,Net amount",
        "Order #,Date,Buyer's Email,Item's Name,Qty,Item's Price,Billing Customer,Billing State,"
        "Billing Street Name&Number,Billing Zip Code,Payment,Shipping,Tax,Total,Refund,"
        "Total after refund",
    ],
)
def test_wix_orders(read, header):
    ida = 'Ida Fir,US-ME,1 Elm St,"""04530"""'
    parsed = read(
        header,
        f'1,"Apr 1, 2025",i@x.org,Tea,2,10,{ida},Partially refunded,6,4,60,30,30',
        f'1,"Apr 1, 2025",i@x.org,Pot,1,30,{ida},Partially refunded,6,4,60,30,30',
        f'2,"Apr 2, 2025",i@x.org,Pot,1,30,{ida},notPaid,0,0,30,0,30',
    )
    assert (parsed.system, sales(parsed)) == ("Wix orders", (1, 25))
    assert parsed.people.loc[0, ["state", "postcode"]].tolist() == ["ME", "04530"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "Email 1,Phone 1,Address 1 - Street,Address 1 - Zip,Labels,Email subscriber status",
            "i@x.org,555-0100,1 Elm St,04530,,Subscribed",
        ),
        (
            "Email,Order Count,Last Order Date,Total Spent,Subscriber Source,Mailing Lists,"
            "Shipping Address 1,Shipping Phone Number,Billing Address 1,Billing Phone Number",
            "i@x.org,2,2025-04-01,30.00,,,1 Elm St,555-0100,,",
        ),
        (
            "id,Email,Name,Phone,Created (UTC),Card Address Line1,Total Spend,Payment Count",
            "cus_1,i@x.org,Ida Fir,555-0100,2025-04-01 10:00,1 Elm St,30.00,2",
        ),
        (
            "Customer,Phone Numbers,Email,Full Name,Billing Address",
            "Ida Fir,Phone: 555-0100 Fax: 555-0101,i@x.org,Ida Fir,1 Elm St",
        ),
    ],
)
def test_contacts(read, header, row):
    parsed = read(header, row)
    assert parsed.kind is FileKind.CUSTOMERS
    assert "spreadsheet" not in parsed.system
    details = parsed.people.loc[0, ["email", "phone", "address"]].tolist()
    assert details == ["i@x.org", "555-0100", "1 Elm St"]


def test_a_quickbooks_transaction_list_has_each_sale_once(read):
    parsed = read(
        "Date,Type,No.,Customer,Memo,Amount,Status",
        "04/01/2025,Estimate,7,Ida Fir,,40.00,closed",
        "04/02/2025,Invoice,8,Ida Fir,,40.00,overdue",
        "04/19/2025,Payment,,Ida Fir,,-20.00,closed",
        "04/20/2025,Bill,8,Ink Co,,90.00,open",
    )
    assert (sales(parsed), buyers(parsed)) == ((1, 40), ["Ida Fir"])
    assert parsed.orders.ref.tolist() == ["8"]


def test_stripe_invoices_are_net_of_discount_and_tax(read):
    parsed = read(
        "id,Amount Due,Customer,Date (UTC),Subtotal,Total Discount Amount,Tax,Total,Status",
        "in_1,0.00,cus_1,2025-04-01 10:00,50.00,10.00,4.00,44.00,paid",
        *(
            f"in_{s},9.00,cus_1,2025-04-02 10:00,9.00,0,,9.00,{s}"
            for s in ("open", "void", "draft")
        ),
    )
    assert (sales(parsed), said(parsed)) == ((1, 40), "")


def test_stripe_payments_in_several_currencies_count_as_converted(read):
    parsed = read(
        "id,Created date (UTC),Amount,Amount Refunded,Currency,Converted Amount,"
        "Converted Amount Refunded,Converted Currency,Status,Customer Email",
        "ch_1,2025-04-01,10.00,0.00,eur,10.00,0.00,eur,Paid,i@x.org",
        "ch_2,2025-04-02,200.00,100.00,sek,18.00,9.00,eur,Paid,j@x.org",
        "ch_3,2025-04-03,50.00,0.00,usd,,,,Failed,j@x.org",
    )
    assert (sales(parsed), parsed.currency) == ((2, 19), "EUR")


def test_stripes_balance_is_a_ledger_where_it_names_customers(read):
    parsed = read(
        "balance_transaction_id,created_utc,gross,fee,net,reporting_category,charge_id,customer_id",
        "txn_1,2025-04-01,40.00,1.00,39.00,charge,ch_1,cus_1",
        "txn_2,2025-04-02,-10.00,0.00,-10.00,refund,ch_1,cus_1",
        "txn_3,2025-04-03,-29.00,0.00,-29.00,payout,,",
    )
    assert sales(parsed) == (1, 30)


@pytest.mark.parametrize(
    ("header", "what"),
    [
        ("Handle,Title,Variant SKU,Variant Price", "products"),
        ("Payout Date,Status,Charges,Refunds,Fees,Total", "payouts"),
        ("Transaction Date,Type,Order,Payout Status,Payout Date,Amount", "payment transactions"),
        ("Order,Name,Kind,Gateway,Created At,Status,Amount", "transaction history"),
        ("id,Type,Source,Amount,Fee,Net,Created (UTC),Available On (UTC)", "balance history"),
        ("id,Amount,Created (UTC),Arrival Date (UTC),Status", "payouts"),
        ("id,Customer ID,Interval,Amount,Current Period Start (UTC)", "subscriptions"),
        ("Vendor,Phone Numbers,Email,Full Name", "suppliers"),
    ],
)
def test_exports_with_no_customers_sales_are_refused_by_name(read, header, what):
    with pytest.raises(FileError, match=f"is .*{what}"):
        read(header, ",".join("1" for _ in header.split(",")))


def test_abandoned_checkouts_are_refused_whatever_the_files_name(read):
    header = "Name,Email,Financial Status,Subtotal,Created at,Lineitem name"
    with pytest.raises(FileError, match="abandoned checkouts"):
        read(header, "#28000000000017,i@x.org,,9.00,2025-04-01,Tea")
    assert sales(read(header, "#28000000000017,i@x.org,paid,9.00,2025-04-01,Tea")) == (1, 9)


@pytest.mark.parametrize(
    ("header", "unpaid"),
    [
        (
            "Numéro de commande;État de la commande;Date de commande;Prénom (Facturation);"
            "Nom de famille (Facturation);Adresse 1 & 2 (Facturation);E-mail (Facturation);"
            "Sous-total de la commande;Montant de la livraison;"
            "Montant du remboursement de la commande;Montant total de la commande;"
            "Montant total des taxes de la commande;Nom de l’élément;Quantité (- Remboursement)",
            "Attente paiement",
        ),
        (
            "Número de pedido;Estado del pedido;Fecha del pedido;Nombre (facturación);"
            "Apellidos (facturación);Dirección lineas 1 y 2 (facturación);"
            "Correo electrónico (facturación);Importe de subtotal del pedido;"
            "Importe de envío del pedido;Importe reembolsado del pedido;Importe total del pedido;"
            "Importe total de impuestos del pedido;Nombre del artículo;Cantidad (- reembolso)",
            "Pendiente de pago",
        ),
        (
            "Bestellnummer;Bestellstatus;Auftragsdatum;Vorname (Abrechnung);Nachname (Abrechnung);"
            "Adresse 1 & 2 (Abrechnung);E-Mail (Abrechnung);Zwischensumme der Bestellung;"
            "Versandbetrag;Erstattungsbetrag;Gesamtbetrag der Bestellung;"
            "Gesamtsteuerbetrag der Bestellung;Artikelname;Menge (- Rückerstattung)",
            "Zahlung ausstehend",
        ),
    ],
)
def test_woocommerce_in_other_languages(read, header, unpaid):
    ida = "2025-04-01;Ida;Fir;Weg 1;i@x.org"
    parsed = read(
        header,
        f"1;completed;{ida};50;4;32;64;10;Tea;1",
        f"1;completed;{ida};50;4;32;64;10;Pot;1",
        f"2;{unpaid};{ida};9;0;0;9;0;Tea;1",
    )
    assert (parsed.source, sales(parsed), buyers(parsed)) == ("woocommerce", (1, 25), ["Ida Fir"])
    assert parsed.people.address[0] == "Weg 1"
    assert parsed.lines["product"].tolist() == ["Tea", "Pot", "Tea"]
