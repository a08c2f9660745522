"""The words in which people object, and what part each plays in a remark.

A clause becomes a shape, one letter to a phrase, so that one grammar serves every language:
“please do not call before noon” is `_NTLL`.
"""

import re
import unicodedata

_PHRASES = {
    # Negations: commands, then those that may only report a lack.
    "N": "do not, dont, does not want, doesnt want, does not wish, doesnt wish, not to, must not, "
    "should not, no more, no further, no longer, wants no, requests no, requested no, stop, "
    "remove from, removed from, remove me from, remove her from, remove him from, "
    "remove them from, take off, taken off, take me off, take her off, take him off, "
    "exclude from, excluded from, nicht, nicht mehr, ne pas, ne plus, ne veut pas, ne veut plus, "
    "ne souhaite pas, ne souhaite plus, niet, niet meer, no quiere, no desea, non vuole",
    "n": "no, not, never, kein, keine, keinen, pas de, pas d, aucun, aucune, non, nessuna, niente, "
    "geen, nao, ej, inte, ingen, inga, ikke, nie",
    "Z": "false, n, nein, nee, nej, null, none, 0",
    # What is refused.
    "A": "contact, be contacted, contacting, communication, communications, anything, "
    "kontaktieren, kontakt, contacter, etre contacte, etre contactee, contactar, contacto, "
    "contattare, benaderen, contacteren, kontakta, kontakte, kontaktes, kontaktowac",
    "K": "marketing, solicit, solicitation, solicitations, appeals, promotions, promos, offers, "
    "advertising, campaigns, marketing list, contact list, "
    "mailing list, mailing lists, werbung, publicite, pub, demarcher, publicidad, "
    "pubblicita, publicidade, reclame, reklam, reklame, reklamy",
    "E": "email, emails, emailing, be emailed, courriel, courriels, correo electronico, epost, "
    "mailen, per email, emailadresse, emailadres",
    "e": "newsletter, newsletters, enews, enewsletter, nieuwsbrief, nyhetsbrev, infolettre, "
    "boletin",
    "M": "mail, mails, mailing, mailings, be mailed, junk mail, per mail, correo, anschreiben",
    "P": "post, postal, postal mail, direct mail, snail mail, paper mail, paper, letter, letters, "
    "catalog, catalogs, catalogue, catalogues, postcard, postcards, flyers, brief, briefe, "
    "katalog, kataloge, postwerbung, courrier, courriers, correo postal, cartas, catalogo, posta, "
    "per post",
    "S": "sms, text, texts, texting, text message, text messages, be texted, per sms",
    "T": "call, calls, calling, be called, phone, telephone, telemarketing, anrufen, anrufe, "
    "telefon, appeler, appels, llamar, llamadas, telefono, chiamare, telefonare, bellen, ligar, "
    "ring, ringe, dzwonic, per telefon",
    "F": "whatsapp, push, fax, cookies, ads, profiling, tracking, facebook, instagram, messenger, "
    "social media, survey, surveys, reviews, gift aid, data sharing, loyalty, autopay",
    "V": "send, sending, senden, schicken, zusenden, envoyer, enviar, inviare, sturen, skicka",
    "H": "address, addr, adresse, anschrift, direccion, indirizzo, adres, morada",
    "h": "number, nummer, numero",
    # Opt-outs and deaths. A small letter counts only in a clause that says nothing else.
    "O": "unsubscribed, unsubscribe, unsubscribes, unsub, unsubbed, opted out, opt out, opts out, "
    "opted out by phone, opted out via phone, opted out by letter, unsubscribed by phone, "
    "remove from list, removed from list, remove from the list, remove from all lists, "
    "requested removal, take off list, take off the list, "
    "blacklisted, blocklisted, black listed, denylisted, do not allow, consent withdrawn, "
    "withdrew consent, consent revoked, abgemeldet, ausgetragen, abbestellt, werbesperre, "
    "werbewiderspruch, werbeverbot, desinscrit, desinscrite, desabonne, desabonnee, dado de baja, "
    "dada de baja, desuscrito, disiscritto, disiscritta, afgemeld, uitgeschreven, descadastrado, "
    "avregistrerad, avprenumererad, afmeldt, avmeldt, wypisany, wypisana",
    "o": "dnc, blacklist, blocklist, suppressed, suppress, suppression, abmeldung, widerspruch, "
    "desinscription, desabonnement, robinsonliste, liste noire, lista negra",
    "m": "dnm",
    "p": "mps, mps registered, registered with mps, mail preference service, "
    "mailing preference service",
    "D": "deceased, decd, passed away, estate of, verstorben, gestorben, decede, decedee, "
    "fallecido, fallecida, fallecio, deceduto, deceduta, defunto, defunta, falecido, falecida, "
    "overleden, avliden, afdod, zmarl, zmarla, zmarly, nie zyje",
    "I": "died",
    "d": "dead, rip, r i p, dcd, deces",
    # Failures: of e-mail, of post, and of whatever is named beside them.
    "B": "hard bounce, hard bounced, hard bounces, spam complaint, spam report, marked as spam, "
    "reported as spam, reported spam, marked spam, spam reported, user suppressed, als spam",
    "b": "bounced, bounces, bouncing, bounced back, soft bounce, soft bounced, gebounced, "
    "rebotado, rebond",
    "s": "bounce, cleaned, spam, junk, complained, complaint, abuse, quarantined, bereinigt, "
    "nettoye, beschwerde",
    "G": "gone away, return to sender, returned to sender, moved away, no forwarding, "
    "not at this address, no longer at this address, not known at this address, address unknown, "
    "addressee unknown, no valid address, unbekannt verzogen, empfanger unbekannt, postrucklaufer, "
    "no fwd, npai, retour afzender",
    "g": "rts, nixie, pnd, verzogen",
    "U": "undeliverable, undelivered, unzustellbar, onbestelbaar, non distribuable",
    "X": "invalid, unreachable, not valid, ungultig, ungultige, invalide, invalido, invalida, "
    "no longer valid, non valido, non valida, ongeldig, ogiltig",
    "x": "bad, wrong, incorrect, disconnected, falsche, erronee, incorrecta, errato",
    "R": "returned, came back, retour, retourne, zuruck, devuelto, devolvido",
    # What narrows an objection, or makes it somebody else's.
    "L": "before, between, during, noon, midday, morning, mornings, afternoon, afternoons, "
    "evening, evenings, night, late, early, weekend, weekends, weekdays, monday, mondays, "
    "tuesday, tuesdays, wednesday, wednesdays, thursday, thursdays, friday, fridays, saturday, "
    "saturdays, sunday, sundays, pm, hours, lunch, work, office, invoice, invoices, receipt, "
    "receipts, statement, statements, bill, bills, reminder, reminders, order, orders, delivery, "
    "parcel, parcels, package, packages, samples, vor, uhr, vormittags, abends, rechnung, "
    "rechnungen, avant, matin, soir, facture, factures, antes, factura, facturas, prima, "
    "fattura, fatture, factuur, facturen, bell, doorbell",
    "t": "after, until, till, past, nach, apres, despues, dopo",
    "Y": "wife, husband, spouse, partner, widow, widower, mother, father, mum, mom, dad, parent, "
    "parents, son, daughter, child, brother, sister, aunt, uncle, grandmother, grandfather, "
    "friend, relative, memory, memorial, memoriam, tribute, dog, cat, pet, horse, plant, plants, "
    "tree, battery, ehemann, ehefrau, ehepartner, mann, witwe, mutter, vater, sohn, tochter, hund, "
    "mari, epoux, epouse, femme, veuve, mere, pere, conjoint, esposo, esposa, marido, viuda, "
    "madre, padre, marito, moglie, vedova, echtgenoot, echtgenote, weduwe",
    "W": "per, because, says, said, called, rang, phoned, wrote, advised, reports, informed, told, "
    "notified, laut, selon, segun",
    "Q": "only, nur, seulement, solo, alleen",
    "&": "or, and, nor, oder, und, ou, et, ni, o, y, en",
    "_": "please, pls, to, be, by, via, from, of, on, at, in, the, any, all, ever, again, more, "
    "me, her, him, them, his, their, our, us, this, is, was, has, been, now, want, wants, wish, "
    "wishes, asked, asks, "
    "receive, wanted, requested, request, customer, client, donor, member, person, list, lists, "
    "yes, true, status, about, bitte, mehr, ist, kunde, erwunscht, gewunscht, de, "
    "du, la, le, par, est, recevoir, por, favor, mas, recibir, piu, meer, aub, svp",
    # Look-alikes.
    "?": "did not, could not, has not, has no, have no, had no, got no, received no, "
    "non marketing, real estate, dead end",
}
_LETTER = {
    spelling: letter
    for letter, listed in _PHRASES.items()
    for phrase in listed.split(", ")
    for spelling in (phrase, phrase.replace(" ", ""))
}
_TOKEN = re.compile(
    "(?:{}|[a-z]+|[0-9]+)(?![a-z])".format(
        "|".join(sorted((phrase for phrase in _LETTER if " " in phrase), key=len, reverse=True))
    )
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])")
_ELIDED = re.compile(r"\b([dnl])['’](?=[aeéiou])", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"\b(donot(?=[a-z])|no(?=e?mail|call|contact|market|sms))")
_SPELLINGS = (("ø", "o"), ("ł", "l"), ("’", ""), ("'", ""), ("&", " and "), ("†", " deceased "))

OPENERS = frozenset(
    {f"{phrase} " for phrase, letter in _LETTER.items() if letter in "NnOompDIdBbsGgUXxR"}
    | {"donot", "nomail", "noemail", "nocall", "nocontact", "nomarket", "nosms", "pas d"}
)
"""No objection lacks a word that starts with one of these."""


def folded(text: str) -> bytes:
    """In lower case, without accents and apostrophes."""
    text = text.casefold()
    for written, plain in _SPELLINGS:
        text = text.replace(written, plain)
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore")


def words(text: str) -> str:
    """Folded, with one space between words, however they were joined."""
    if not text.islower():
        text = _CAMEL.sub(" ", text)
    if "'" in text or "’" in text:
        text = _ELIDED.sub(r"\1 ", text)
    spaced = " ".join(re.findall("[a-z]+|[0-9]+", folded(text).decode()))
    spaced = re.sub(r"\be (?=mail|post|news)", "e", _RUN_TOGETHER.sub(r"\1 ", spaced))
    return spaced.replace("whats app", "whatsapp")


def shape(clause: str) -> str:
    """An unknown word is `?`, and a number short enough for an hour is `9`."""
    tokens = _TOKEN.findall(words(clause))
    return "".join(_LETTER.get(token) or _unlisted(token) for token in tokens)


def _unlisted(token: str) -> str:
    return "?" if not token.isdigit() else "9" if len(token) <= 2 else "_"
