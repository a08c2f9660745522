"""Advanced Order Export in other languages.

Volunteers translate it and change their wording, so its columns are told by their words.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from planner.importing.recognition.layout import Layout, Names, key, spellings, words
from planner.importing.systems.woocommerce import ADVANCED_ORDER_EXPORT

_BILLING = re.compile(r"fa[ck]?tt?uu?r\w*|(ab)?rechnung\w*|cobranca|platnos\w*|rozlicz\w*")
_SHIPPING = (
    r"livraison|expedition|envio|versand\w*|liefer\w*|spedizione|verzend\w*|entrega|wysylk\w*"
)
_PERSON = {
    "email": r"e ?mail|correo|courriel",
    "phone": r"tele[fp]",
    "postcode": r"postal|postleitzahl|plz|postcode|\bc[ae]p\b|pocztowy|postnummer",
    "country": r"\bpays|\bpais|\bland|paese|nazione|kraj",
    "state": r"etat|provinci|bundesland|estado|stato|staat|region|wojewodztw",
    "company": r"societe|entreprise|empresa|firm|unternehmen|azienda|societa|bedrijf",
    "city": r"ville|ciudad|stadt|\bort\b|citta|plaats|stad|cidade|localidade|miasto",
    "address2": r"^\D*2$",
    "address": r"adres|direccion|indirizzo|endereco|morada|strasse|anschrift",
    "name": r"complet|vollstandig|volledig",
    "last_name": r"famille|apellido|nachname|cognome|achternaam|sobrenome|apelido|nazwisko|^nom$",
    "first_name": r"prenom|nombre|vorname|nome|voornaam|imie",
}
_ORDER = "(commande|pedido|bestell|auftrag|ordine|order|encomenda|zamowieni)"
_TOTAL = "(total|totaal|gesamt|summe|calkowit|suma)"
_TAX = "(tax|tva|impuesto|iva|steuer|mwst|impost|tass|belasting|btw|podat)"
_REFUND = "(rembours|reembols|erstatt|rimbors|terugbeta|zwrot)"
_ITEM = "(article|element|produ[ick]|articulo|artikel|articolo|prodotto|item|artigo)"
# A column is the first of these whose patterns it all has.
_SALE = (
    ("", r"metho|metodo|titre|titulo|titolo|titel|versandart|not[aei]|sous|sub|zwischen"),
    ("quantity", r"^(quantit|cantidad|menge|anzahl|aantal|hoeveelheid|quantidade|ilosc)"),
    ("status", "(stat|etat|estado)", _ORDER),
    ("date", "(dat[aeu]|fecha)", _ORDER),
    ("order_id", "(numer|nummer)", _ORDER),
    ("", _TAX, f"{_SHIPPING}|{_REFUND}|{_ITEM}|remise|descuento|rabat|sconto|korting"),
    ("tax", _TAX),
    ("", _TOTAL, _REFUND, "^" + _TOTAL),
    ("refunded", _REFUND),
    ("shipping", f"({_SHIPPING})"),
    ("code", "cod", "(promo|coupon|cupo[nm]|gutschein|korting)"),
    ("discount", "(remise|descuento|rabat|sconto|korting|desconto)"),
    ("", _TOTAL, f"{_ITEM}|ligne|linea|zeile|poids|peso|gewicht"),
    ("order_total", _TOTAL, _ORDER),
    ("order_total", "^(montant total|importe total|gesamtbetrag|totaalbedrag)$"),
    ("currency", "^(devise|moneda|wahrung|valuta|moeda|waluta)$"),
    ("product", "^(sku|ugs|artikelnummer|ref|cod)$"),
    ("unit_price", "(prix|cout|cost|precio|preis|kosten|prezzo|prijs|custo|koszt)", _ITEM),
    ("product_name", "(nom|name|naam|nazwa)", _ITEM),
    ("category", "^[ck]ategor"),
)


def fitting(header: Sequence[str]) -> list[Layout]:
    billing: dict[str, Names] = {}
    delivery: dict[str, Names] = {}
    sale: dict[str, Names] = {}
    for name in header:
        part, _, whose = (words(text) for text in name.partition("("))
        if _BILLING.fullmatch(whose) or re.fullmatch(_SHIPPING, whose):
            field = next((f for f, pattern in _PERSON.items() if re.search(pattern, part)), "")
            (billing if _BILLING.fullmatch(whose) else delivery).setdefault(field, (key(name),))
        else:
            sale.setdefault(_field(words(name)), (key(name),))
    if len(billing.keys() - {""}) < 2 or not {"order_id", "date", "order_total"} <= sale.keys():
        return []
    total = next(name for name in header if key(name) in sale["order_total"])
    layout = replace(
        ADVANCED_ORDER_EXPORT,
        columns={"tax": (), "shipping": ()} | {f: n for f, n in (sale | billing).items() if f},
        delivery={f: delivery[f] for f in ADVANCED_ORDER_EXPORT.delivery if f in delivery},
        with_charges=(spellings(total)[1],),
    )
    return [layout]


def _field(said: str) -> str:
    fits = (field for field, *patterns in _SALE if all(re.search(p, said) for p in patterns))
    return next(fits, "")
