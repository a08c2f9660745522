"""What the words of a column's name say: “Donor e-mail”, “ID Commande”, “Rechnungsbetrag”."""

import re
from collections import defaultdict
from functools import lru_cache

from planner.importing.permissions.vocabulary import words
from planner.importing.values.currency import currency_in_name, currency_of

UNKNOWN = "unknown"
MINOR_UNITS = "cents cent pence pennies centimes centavos centimos centesimi"

# Without case or accents. A word may stand for several things.
_WORDS = {
    # Whose it is.
    "customer": "customer customers cust cus client buyer purchaser donor member guest patient "
    "patron shopper attendee subscriber supporter contact contacts user payer payor person "
    "student giver account acct crm consumer participant backer diner renter constituent "
    "household kunde kunden kd kaufer besteller spender mitglied gast acheteur donateur adherent "
    "membre cliente comprador socio donante acquirente klant klanten debiteur debitor koper lid "
    "kund kunds klient klienta nabywca nabywcy kupujacy",
    "billing": "billing bill billed billto home mailing primary main default postal "
    "facturation facturacion fatturazione",
    "delivery": "shipping ship shipto delivery deliver recipient destination liefer lieferung "
    "versand livraison envio entrega spedizione verzend aflever bezorg leverans",
    "order": "order orders ord invoice inv transaction txn trans trx tran tx receipt rcpt sale "
    "purchase purch purchased ordered sold placed donation gift pledge contribution booking "
    "booked reservation registration ticket job basket cart checkout visit appointment document "
    "doc check bestellung bestell auftrag rechnung beleg kauf verkauf buchung spende commande cde "
    "cmd facture vente achat don pedido factura venta compra venda encomenda fatura ordine "
    "fattura vendita acquisto bestelling bestel factuur aankoop bon besteld faktura kop ordre "
    "zamowienia sprzedazy faktury",
    "payment": "payment pay paid charge charged collected received financial zahlung bezahlt "
    "gezahlt paiement paye pago pagado pagamento pagato betaling betaald",
    "product": "product products prod item items article sku goods merchandise merch service "
    "lineitem artikel produkt waren produit producto articulo prodotto articolo produto",
    "other": "staff employee emp cashier seller merchant supplier vendor store shop rep "
    "salesperson salesman agent owner manager referrer referral referred emergency driver "
    "warehouse branch location server host assigned operator clerk fax ip device terminal "
    "register till card bank venue event campaign fund carrier courier sender spouse partner "
    "verkaufer mitarbeiter filiale lieferant vendeur magasin vendedor tienda venditore negozio "
    "medewerker winkel sprzedawca sprzedawcy",
    "by": "by",
    # What it is.
    "id": "id ids no nr num numb number ref reference code key uuid nummer numero n codigo codice "
    "numer identifier",
    "date": "date dt day datetime timestamp time when on at datum zeitpunkt fecha data dato jour",
    "created": "created create creation erstellt cree creado",
    "email": "email emails courriel correo epost mailadresse emailadresse emailadres",
    "phone": "phone telephone tel mobile mob cell cellphone ph telefon handy mobil portable "
    "telefono movil celular cellulare telefone telemovel telefoon mobiel gsm",
    "name": "name names nm fullname nom nombre nome naam namn navn",
    "first": "first given fore",
    "last": "last family",
    "first_name": "firstname forename fname vorname prenom voornaam fornamn fornavn imie",
    "last_name": "lastname surname lname nachname familienname apellido apellidos cognome apelido "
    "sobrenome achternaam efternamn efternavn etternavn nazwisko",
    "company": "company organisation organization org business firma societe entreprise empresa "
    "azienda bedrijf",
    "street": "address addr street st strasse str adresse anschrift rue voie direccion calle "
    "domicilio indirizzo via morada endereco rua adres straat adress gata ulica",
    "house": "house haus huis hausnummer hausnr huisnummer civico",
    "flat": "apartment apt flat suite zusatz complement piso toevoeging",
    "city": "city town suburb locality municipality ort stadt wohnort ville commune ciudad "
    "localidad poblacion citta comune localita cidade plaats woonplaats stad miasto",
    "state": "state province prov county region bundesland provincia provincie",
    "postcode": "zip zipcode postcode postalcode plz postleitzahl cp cap cep postnummer postnr",
    "country": "country land pays pais paese nazione kraj",
    "amount": "amount amt value val sum revenue sales takings turnover proceeds income spend "
    "betrag umsatz wert summe erlos montant mnt valeur somme importe monto importo valore valor "
    "bedrag omzet waarde belopp belob kwota wartosc",
    "total": "total tot totals grand endbetrag endsumme gesamt totale totaal totalt summa ttc",
    "subtotal": "subtotal subtot sub zwischensumme sous subtotale subtotaal",
    "net": "net nett netto neto nette liquido ht imponibile",
    "gross": "gross brutto brut bruto lordo",
    "price": "price preis prix precio prezzo preco prijs pris cena",
    "unit": "unit each per je einzel stuck unitaire unitario stuk pu unidad por",
    "line": "line row extended ext position pos ligne linea riga regel",
    "quantity": "quantity qty stuckzahl qnty units pcs pieces menge anzahl quantite qte cantidad "
    "cant quantita qta quantidade qtd aantal antal ilosc",
    "discount": "discount discounts disc dsc rebate markdown reduction savings off rabatt "
    "nachlass remise descuento dto sconto desconto korting rabat",
    "coupon": "coupon promo promotion voucher gutschein cupon",
    "tax": "tax taxes vat gst hst pst mwst ust steuer mehrwertsteuer umsatzsteuer tva taxe iva "
    "impuesto impuestos imposta imposto btw moms mva",
    "shipping": "shipping ship delivery postage freight carriage handling versand porto fracht "
    "port livraison envio portes spedizione frete verzend bezorg frakt",
    "tip": "tip tips gratuity trinkgeld pourboire propina",
    "refund": "refund refunds refunded returns returned erstattung erstattet ruckerstattung "
    "remboursement rembourse reembolso reembolsado devolucion rimborso terugbetaling terugbetaald",
    "fee": "fee fees commission gebuhr gebuhren provision frais comision commissione",
    "cost": "cost costs kosten cout coste costo custo gastos spese",
    "currency": "currency curr ccy cur wahrung devise moneda divisa valuta moeda waluta",
    "status": "status stat outcome result statut etat estado stato situacao",
    "cancelled": "cancelled canceled cancel void voided storniert storno annule annulee cancelado",
    "category": "category cat department dept kategorie categorie categoria",
    "description": "description desc title label bezeichnung designation libelle descripcion",
    # What makes it something else.
    "with": "incl inc including inclusive with inkl con avec",
    "without": "excl ex exc excluding exclusive without pre exkl ohne zzgl hors sin senza",
    "before": "before vor avant antes",
    "after": "after less nach apres",
    "rate": "rate percent pct percentage satz taux",
    "summary": "lifetime ltv clv minimum maximum avg average ytd count balance points credit "
    "limit spent spending latest recent previous next since saldo punkte letzte letzter dernier "
    "derniere ultimo ultima bisher",
    "not_sales": "cogs out debit profit margin weight kg lb lbs oz grams gewicht poids peso "
    "stock rating "
    "score age year month week hour duration minutes size length lat latitude lon lng longitude "
    "list msrp rrp compare outstanding owed remaining payout deposit tendered change exchange "
    "gewinn marge einkauf",
    "not_order_day": "shipped dispatch dispatched fulfilled fulfillment fulfilment delivered due "
    "birth birthday dob born joined join signup signed registered enrolled updated modified "
    "edited expiry expires expiration end renewal anniversary export exported settled settlement "
    "expedition geburt geburts fallig naissance nacimiento nascita geboorte",
    "about": "type method source channel mode note notes comment comments memo tag tags url link "
    "tracking verified valid format zone group tier level segment terms reason art typ tipo",
    "second": "second secondary alt alternate alternative other additional work old",
    "": "of the in to for a is full display de du des d la le del da do di der van s utc local "
    f"info details given applied us and und y et {MINOR_UNITS}",
}
_MEANINGS: dict[str, set[str]] = defaultdict(set)
for _meaning, _listed in _WORDS.items():
    for _word in _listed.split():
        _MEANINGS[_word] |= {_meaning} - {""}

_PHRASES = {
    "postal code": "postcode",
    "post code": "postcode",
    "zip code": "postcode",
    "code postal": "postcode",
    "codigo postal": "postcode",
    "email address": "email",
    "email addr": "email",
    "adresse email": "email",
    "adresse mail": "email",
    "correo electronico": "email",
    "nom de famille": "surname",
    "sales tax": "tax",
    "gift card": "card",
    "frais de port": "postage",
    "s and h": "postage",
    "p and p": "postage",
    "nombre de pila": "forename",
    "minor units": "cents",
    "minor unit": "cents",
    "amount minor units": "amount",
    "total minor units": "total",
    "amount minor": "amount",
    "total minor": "total",
    "per cent": "percent",
    "sign up": "signup",
    "sold to": "customer",
    "sub total": "subtotal",
    "sous total": "subtotal",
    "check in": "due",
    "check out": "due",
}
_PHRASE = re.compile(rf"\b({'|'.join(_PHRASES)})\b")
_TELLING = {
    "subtotal", "net", "gross", "price", "quantity", "discount", "coupon", "tax", "shipping", "tip",
    "refund", "fee", "summary", "not_sales", "not_order_day", "other", "about", "date", "rate",
    "email", "phone", "postcode", "category", "description", "status",
}  # fmt: skip
_ENDINGS = ("s", "es", "e", "n", "en", "er", "t")
_SHORTEST_PART = 3


@lru_cache(maxsize=10_000)
def meanings(column: str) -> frozenset[str]:
    """Keys of `_WORDS`; `UNKNOWN` for any other word; and "2" for a second line or person."""
    column = column[:100].replace("#", " no ").replace("%", " percent ").replace("°", "o ")
    column = column.replace("&", " and ")
    # A capital inside a word may start another, as in orderDate, or not, as in MwSt.
    said = min((_of_name(column), _of_name(column.lower())), key=lambda said: UNKNOWN in said)
    return said | {"amount"} if said == {"order"} and currency_in_name(column) else said


def _of_name(column: str) -> frozenset[str]:
    spaced = _PHRASE.sub(lambda found: _PHRASES[found[1]], words(column)).split()
    found: set[str] = set() if spaced else {UNKNOWN}
    for word in spaced:
        if word.isdigit():
            found = found - {"2"} if word == "1" else found | {"2"}
        elif word in _MEANINGS or not currency_of(word):
            found |= _of_word(word)
    # "Paid by guest" is the customer's, and "Created by" somebody else's.
    if "by" in found and "customer" not in found:
        found.add("other")
    return frozenset(found - {"by"})


def is_unclear(column: str) -> bool:
    """Whether the name leaves open what the column holds, as “col_7” and “Pfand Betrag” do."""
    said = meanings(column)
    return said <= {UNKNOWN, "2"} or (UNKNOWN in said and said.isdisjoint(_TELLING))


def _of_word(word: str) -> set[str]:
    """Words run together, perhaps with a joining letter: Kundennummer, custid."""
    if word in _MEANINGS:
        return _MEANINGS[word]
    for ending in _ENDINGS:
        if len(stem := word.removesuffix(ending)) > _SHORTEST_PART + 1 and stem in _MEANINGS:
            return _MEANINGS[stem]
    unknown_start = {UNKNOWN}
    for at in range(2, len(word) - 1):
        start, end = word[:at], word[at:]
        if end not in _MEANINGS or (len(end) < _SHORTEST_PART and end not in ("id", "nr", "no")):
            continue
        for stem in (start, start.removesuffix("s"), start.removesuffix("n")):
            if len(stem) >= _SHORTEST_PART and UNKNOWN not in (first := _of_start(stem)):
                return first | _MEANINGS[end]
        if len(end) > _SHORTEST_PART + 1 and unknown_start == {UNKNOWN}:
            unknown_start = {UNKNOWN} | _MEANINGS[end]
    return unknown_start


def _of_start(stem: str) -> set[str]:
    return _of_word(stem) if len(stem) < 20 else {UNKNOWN}
