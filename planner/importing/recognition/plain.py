"""The layouts of anybody's own spreadsheet: common column names in the main European languages."""

from planner.importing.parsed import FileKind
from planner.importing.recognition.layout import Layout, names

SOURCE = "plain"

NAME_OR_ID = names(
    "customer, client, buyer, member, kunde, cliente, klant, kund, klient, nabywca, kupujący, donor"
)
_ID = names(
    "customer id, customer no, customer number, customer nr, customer num, customer ref, "
    "customer reference, customer code, customer key, cust id, cust no, client id, client no, "
    "client number, client ref, client code, buyer id, member id, member no, member number, "
    "user id, contact id, account id, account no, account number, household id, household key, "
    "shopper id, donor id, id customer, kundennummer, kunden nr, kunden id, kd nr, id client, "
    "no client, numéro client, numéro de client, code client, id cliente, cliente id, "
    "id de cliente, número de cliente, código cliente, codice cliente, klantnummer, klant id, "
    "klantnr, kundnummer, kundenummer, id klienta, numer klienta"
)
PERSON = {
    "email": names(
        "email, email address, email 1, primary email, email id, e-mail-adresse, adresse e-mail, "
        "courriel, correo, correo electrónico, indirizzo email, e-mailadres, e-post, adres e-mail, "
        "mail"
    ),
    "first_name": names(
        "first name, given name, forename, first, fname, vorname, prénom, nombre, nome, voornaam, "
        "förnamn, fornavn, imię, shipping first name"
    ),
    "last_name": names(
        "last name, surname, family name, last, lname, nachname, familienname, nom de famille, "
        "apellidos, apellido, cognome, apelido, sobrenome, achternaam, efternamn, efternavn, "
        "etternavn, nazwisko, shipping last name"
    ),
    "name": names(
        "full name, customer name, client name, billing name, contact name, buyer name, name, "
        "kundenname, nom, nom complet, nom du client, nom client, nombre completo, nome completo, "
        "naam, klantnaam, namn, navn, imię i nazwisko, shipping name"
    ),
    "company": names(
        "company, company name, organisation, organization, business name, firma, société, "
        "entreprise, empresa, azienda, bedrijf, företag"
    ),
    "phone": names(
        "phone, phone number, phone no, mobile, mobile phone, mobile number, cell, cell phone, "
        "telephone, telephone number, tel, telefon, telefonnummer, handy, portable, teléfono, "
        "móvil, cellulare, telefone, telefoon, telefoonnummer"
    ),
    "address": names(
        "address 1, address line 1, street address, street address 1, street 1, address, street, "
        "addr 1, addr, mailing address, postal address, home address, mailing street, straße, "
        "straße und hausnummer, adresse, adresse 1, anschrift, rue, dirección, calle, indirizzo, "
        "morada, endereço, adres, straat, adress, ulica, shipping address 1, shipping address, "
        "shipping address line 1, shipping street, delivery address"
    ),
    "house_number": names("house number, house no, street number, hausnummer, hausnr, huisnummer"),
    "address2": names(
        "address 2, address line 2, street address 2, street 2, addr 2, apartment, apt, flat, "
        "suite, adresszusatz, adresse 2, complément d'adresse, piso, shipping address 2, "
        "shipping address line 2"
    ),
    "city": names(
        "city, town, town city, city town, suburb, locality, mailing city, ort, stadt, wohnort, "
        "ville, ciudad, localidad, población, città, comune, cidade, plaats, woonplaats, stad, "
        "miasto, shipping city, ship city"
    ),
    "state": names(
        "state, province, state province, state code, province code, county, mailing state, "
        "bundesland, provincia, provincie, shipping state, shipping province, ship state"
    ),
    "postcode": names(
        "postcode, postal code, zip, zip code, zip postal code, postal, mailing zip, plz, "
        "postleitzahl, code postal, código postal, cp, cap, cep, postnummer, kod pocztowy, "
        "shipping postcode, shipping zip, shipping postal code, ship zipcode"
    ),
    "country": names(
        "country, country code, country region, mailing country, land, pays, país, paese, "
        "nazione, kraj, shipping country, ship country"
    ),
}

CREATED = names("created at, created, created on, created date, date created, timestamp, time")
_DATE = names(
    "order date, date ordered, date of order, ordered at, ordered on, purchase date, "
    "date of purchase, purchased at, purchased on, sale date, sales date, date of sale, "
    "date sold, sold at, sold on, transaction date, txn date, trans date, invoice date, date, "
    "date time, order time, order timestamp, order datetime, order created at, placed at, "
    "payment date, paid date, date paid, bestelldatum, kaufdatum, rechnungsdatum, auftragsdatum, "
    "belegdatum, datum, date de commande, date commande, date d'achat, date de vente, "
    "fecha de pedido, fecha del pedido, fecha pedido, fecha de compra, fecha, data ordine, "
    "data do pedido, data da compra, data zamówienia, data, besteldatum, orderdatum, "
    "factuurdatum, dato, day"
)

NET = names(
    "net sales, net amount, net revenue, subtotal, order subtotal, order subtotal amount, "
    "net total, total excl tax, total ex vat, total excl vat, net, netto, nettobetrag, "
    "montant ht, total ht, imponibile"
)
AMOUNT = names(
    "amount, sales, revenue, sales amount, sale amount, purchase amount, transaction amount, "
    "sales value, value, spend, betrag, umsatz, montant, importe, monto, importo, valor, bedrag, "
    "omzet, belopp, beløb, beløp, kwota, wartość"
)
OF_LINE = names(
    "line total, line amount, line item total, line value, line price, item total, item amount, "
    "row total, extended price, positionsbetrag, total ligne"
)
OF_ORDER = names(
    "order total, order total amount, total order value, grand total, invoice total, order amount, "
    "order value, invoice amount, basket total, order subtotal, order subtotal amount, "
    "bestellwert, bestellsumme, rechnungsbetrag, total commande, total pedido, totale ordine"
)
TOTAL = names(
    "total, total amount, total price, total sales, total value, total paid, amount paid, "
    "total collected, total incl tax, total inc vat, total incl vat, gesamt, gesamtbetrag, summe, "
    "gesamtpreis, brutto, total ttc, montant ttc, montant total, importe total, valor total, "
    "totale, totaal, totaalbedrag, totalt, summa, suma"
)
WITH_CHARGES = frozenset(TOTAL + OF_ORDER) - frozenset(NET + names("order value, bestellwert"))
"""Amounts that include whatever tax, shipping and tip the file lists."""
BEFORE_DISCOUNT = names("gross sales")

ORDERS = Layout(
    SOURCE,
    "a spreadsheet of orders",
    FileKind.ORDERS,
    {
        "customer_id": _ID + NAME_OR_ID,
        "date": _DATE + CREATED + names("paid at"),
        "amount": NET + OF_LINE + AMOUNT + OF_ORDER + TOTAL + BEFORE_DISCOUNT,
        "order_id": names(
            "order id, order number, order no, order nr, order num, order ref, order reference, "
            "order, invoice, invoice no, invoice number, invoice id, transaction id, "
            "transaction no, transaction number, txn id, receipt, receipt no, receipt number, "
            "receipt id, basket id, sale id, bestellnummer, bestell nr, auftragsnummer, "
            "rechnungsnummer, belegnummer, commande, no commande, no de commande, "
            "numéro de commande, pedido, id pedido, número de pedido, ordine, numero ordine, "
            "ordernummer, factuurnummer, numer zamówienia"
        ),
        "product": names(
            "product id, sku, product sku, item sku, lineitem sku, product code, stock code, "
            "item id, item code, item number, product, item, article, artikelnummer, artikel, "
            "produkt, produit, producto, artículo, prodotto, articolo, produto"
        ),
        "product_name": names(
            "product name, item name, lineitem name, product title, product description, "
            "item description, product, item, description, artikelname, produktname, bezeichnung, "
            "désignation, descripción, descrizione, omschrijving"
        ),
        "category": names(
            "category, product category, item category, product type, department, kategorie, "
            "warengruppe, catégorie, categoría, kategori, kategoria"
        ),
        "brand": names("brand, manufacturer, vendor, marke, hersteller, marque, marca, merk"),
        "quantity": names(
            "quantity, qty, units, lineitem quantity, item quantity, quantity ordered, menge, "
            "anzahl, quantité, qté, cantidad, quantità, quantidade, aantal, antal, ilość"
        ),
        "unit_price": names(
            "unit price, price each, price per unit, item price, lineitem price, price, "
            "sale price, einzelpreis, stückpreis, preis, prix unitaire, prix, precio unitario, "
            "precio, prezzo unitario, prezzo, preço, prijs, pris, cena"
        ),
        "discount": names(
            "discount, discounts, discount amount, discount total, total discount, "
            "order discount, discount %, rabatt, remise, réduction, descuento, sconto, desconto, "
            "korting, rabat"
        ),
        "code": names(
            "discount code, coupon code, promo code, voucher code, promotion code, offer code, "
            "coupon, voucher, gutscheincode, rabattcode, code promo, cupón, kortingscode, code"
        ),
        "refunded": names(
            "refunded amount, amount refunded, refund amount, order refund amount, total refunded, "
            "refunded, refund, refunds, is refunded, returned, erstattung, erstattet, "
            "remboursement, reembolso, rimborso"
        ),
        "tax": names(
            "tax, taxes, tax amount, tax total, total tax, order tax, order total tax amount, "
            "sales tax, vat, vat amount, gst, mwst, ust, steuer, tva, iva, btw, moms"
        ),
        "shipping": names(
            "shipping, shipping amount, shipping total, total shipping, shipping cost, "
            "shipping fee, order shipping, order shipping amount, postage, delivery fee, "
            "delivery charge, delivery, freight, versand, versandkosten, frais de port, "
            "livraison, envío, gastos de envío, spedizione, verzendkosten, frakt"
        ),
        "tip": names("tip, tips, gratuity, trinkgeld, pourboire, propina"),
        "currency": names(
            "currency, currency code, order currency, ccy, währung, devise, moneda, divisa, "
            "valuta, moeda, waluta"
        ),
        "status": names("order status, status, bestellstatus, statut, état, estado, stato"),
        "payment_status": names("payment status, financial status, zahlungsstatus"),
        "type": names("transaction type, event type, order type, type, typ, tipo, belegart"),
        "cancelled": names(
            "cancelled, canceled, cancelled at, canceled at, is cancelled, is canceled, voided, "
            "void, storniert"
        ),
        **PERSON,
    },
    nobody=names(
        "guest, walk-in, walk-in customer, anonymous, unknown, no customer, cash sale, "
        "cash customer, card holder, cardholder, valued customer, guest customer, guest checkout, "
        "gast, laufkunde, laufkundschaft, invité, anonyme, invitado, ospite"
    ),
)

CUSTOMERS = Layout(
    SOURCE,
    "a spreadsheet of customers",
    FileKind.CUSTOMERS,
    {"customer_id": _ID + names("id, ref") + NAME_OR_ID, **PERSON},
)

# A bare "date" may be the day of joining, and an opt-out dated too early can be lifted.
OPTED_OUT_ON = names(
    "unsub time, unsubscribed at, unsubscribed on, unsubscribe date, unsubscribed date, "
    "date unsubscribed, opt-out date, opted out at, opted out on, date opted out, clean time"
)
OPT_OUTS = Layout(
    SOURCE, "a list of opt-outs", FileKind.OPT_OUTS, {**CUSTOMERS.columns, "date": OPTED_OUT_ON}
)

COSTS = Layout(
    SOURCE,
    "a spreadsheet of product costs",
    FileKind.COSTS,
    {
        # No name that is also given to a selling price, or to the cost of a whole pack or stock.
        "cost": names(
            "unit cost, cost per item, cost per unit, cost per piece, cost each, "
            "default unit cost, cost price, unit cost price, cost of goods, cost of goods sold, "
            "cogs, unit cogs, product cost, landed cost, average cost, avg cost, standard cost, "
            "purchase cost, supplier cost, purchase price, buy price, buying price, "
            "supply price, supplier price, cost, costs, item cost, variant cost, "
            "einkaufspreis, einkaufspreis netto, ek, ek preis, ek netto, netto ek, "
            "einstandspreis, stückkosten, selbstkosten, wareneinsatz, kosten, "
            "prix d'achat, prix d'achat ht, prix achat, prix de revient, coût unitaire, "
            "coût d'achat, coût de revient, coût par article, coût, "
            "coste unitario, costo unitario, precio de coste, precio de costo, precio coste, "
            "precio de compra, prezzo di acquisto, prezzo d'acquisto, prezzo di costo, coste, "
            "costo, custo unitário, preço de custo, preço de compra, custo, inkoopprijs, "
            "kostprijs, inköpspris, indkøbspris, innkjøpspris, kostpris, cena zakupu, koszt, "
            # As WooCommerce's plug-ins have it.
            "meta: _wc_cog_cost, meta: _alg_wc_cog_cost, meta: _purchase_price"
        ),
        "product": names(
            "sku, variant sku, product sku, item sku, product code, item code, item no, "
            "article number, part number, artikel nr, art nr, code article, codice articolo, "
            "artikelcode, varenummer, kod produktu, code, référence, réf, código, referencia, "
            "codice"
        )
        + ORDERS.columns["product"],
        "product_name": names("product name, item name, name, title")
        + ORDERS.columns["product_name"]
        + names(
            "artikelbezeichnung, artikel, produkt, nom, nom du produit, produit, libellé, nombre, "
            "producto, nome, prodotto, produto, naam, productnaam, namn, navn, nazwa"
        ),
        "variant": names("variant, variation, variant name, variation name, variant title"),
        "currency": ORDERS.columns["currency"],
    },
)

LAYOUTS = {layout.kind: layout for layout in (ORDERS, CUSTOMERS, OPT_OUTS, COSTS)}
