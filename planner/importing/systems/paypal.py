"""PayPal's activity download and its monthly statement, which are ledgers."""

from dataclasses import replace

from planner.importing.parsed import DateOrder, FileKind
from planner.importing.recognition.layout import Layout, Ledger, Signature, columns, names

_GROSS = "gross, brutto, avant commission, brut, bruto, lordo"
_ZONE = (
    "time zone, zeitzone, fuseau horaire, zona horaria, fuso orario, tijdzone, fuso horário, "
    "strefa czasowa, tidszon"
)
_TYPE = (
    "type, typ, tipo, description, beschreibung, descripción, descrizione, omschrijving, "
    "descrição, opis, beskrivning"
)
_FROM = (
    "from email address, absender e-mail-adresse, de l'adresse email, "
    "adresse email de l'expéditeur, correo electrónico del remitente, indirizzo email mittente, "
    "van e-mailadres, e-mailadres van afzender, do endereço de e-mail, "
    "endereço de e-mail do remetente, z adresu e-mail, från e-postadress"
)
_LEDGER = Ledger(
    reference=names(
        "reference txn id, zugehöriger transaktionscode, numéro de la transaction de référence, "
        "id. de referencia de trans., codice transazione di riferimento, "
        "id de referência da transação, pomocniczy numer transakcji"
    ),
    payee=names(
        "to email address, empfänger e-mail-adresse, à l'adresse email, "
        "correo electrónico del destinatario, indirizzo email destinatario, naar e-mailadres, "
        "para o endereço de e-mail, na adres e-mail, till e-postadress"
    ),
    impact=names(
        "balance impact, auswirkung auf guthaben, impact sur le solde, repercusiones en el saldo, "
        "impatto sul saldo, effect op saldo, impacto no saldo, wpływ na saldo"
    ),
    memos=names("order, bestellung, commande, pedido, ordine, bestelling"),
)
_OWN = names(f"{_ZONE}, {_FROM}") + _LEDGER.reference + _LEDGER.impact

_ACTIVITY = Layout(
    "paypal",
    "PayPal activity",
    FileKind.ORDERS,
    columns(
        order_id="transaction id, transaktionscode, numéro de transaction, id. de transacción, "
        "codice transazione, transactiereferentie, id da transação, numer transakcji, "
        "transaktions-id",
        date="date, datum, fecha, data",
        line_total=f"{_GROSS}, amount, betrag, montant, importe, importo, bedrag",
        type=_TYPE,
        status="status, état, estado, stato",
        currency="currency, währung, devise, divisa, valuta, moeda, waluta",
        tax="sales tax, vat, gst, umsatzsteuer, tva, impuesto de ventas, "
        "impuesto sobre las ventas, imposte sulle vendite, iva, btw, omzetbelasting, "
        "imposto sobre vendas, moms",
        shipping="shipping and handling amount, postage and packaging amount, "
        "postage and packing amount, versand- und bearbeitungsgebühr, "
        "montant des frais d'expédition et de traitement, "
        "montant des frais de livraison et de traitement, importe de envío y manipulación, "
        "importo spese di spedizione e imballaggio, verzendkosten",
        product="item id, artikelnummer, numéro de l'objet, id. de artículo, codice articolo, "
        "objectreferentie",
        product_name="item title, artikelbezeichnung, titre de l'objet, nombre de artículo, "
        "nombre del artículo, titolo oggetto",
        email=_FROM,
        name="name, nom, nombre, nome, naam, nazwa, imię i nazwisko (nazwa), namn",
        phone="contact phone number, telefon, numéro de téléphone du contact, "
        "número de teléfono de contacto, telefono, telefoonnummer contactpersoon",
        address="address line 1, adresszeile 1, adresse, dirección, línea de dirección 1, "
        "indirizzo, adresregel 1",
        address2="address line 2/district/neighborhood, address line 2/district/neighbourhood, "
        "address line 2/district, address line 2, adresszusatz, adresse (suite)/district/quartier, "
        "dirección (continuación)/distrito/barrio, indirizzo (continua), "
        "adresregel 2/regio/omgeving",
        city="town/city, ort, ville, población o ciudad, ciudad, città, plaats",
        state="state/province/region/county/territory/prefecture/republic, state/province, county, "
        "bundesland, état/province/région/comté/territoire/préfecture/république, provincia, "
        "staat/provincie/regio/gebied",
        postcode="zip/postal code, postcode, plz, code postal, código postal, cap/codice postale",
        country="country, land, pays, país, paese",
    ),
    Signature(one_of_each=(names(_GROSS), names(_TYPE), _OWN)),
    guests_by_name=True,
    unpaid=names(
        "pending, unclaimed, uncleared, ausstehend, offen, en attente, pendiente, in sospeso, "
        "in behandeling, pendente"
    ),
    ledger=_LEDGER,
    with_charges=names(_GROSS),
    payments=True,
)

LAYOUTS = (
    # Only its English files can have the month first.
    replace(
        _ACTIVITY,
        signature=Signature(one_of_each=(names(_GROSS)[1:], names(_TYPE), _OWN)),
        dates=DateOrder.DMY,
    ),
    _ACTIVITY,
    # A personal account's file has no gross amount.
    replace(
        _ACTIVITY,
        signature=Signature(names("time zone, name, type, status, amount, receipt id")),
    ),
)
