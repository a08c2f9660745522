"""What a status says of its order, in the main European languages. Each takes a `key`."""

import re

from planner.importing.recognition.layout import key, names

_OF = (
    "(wc|order|payment|bestellung|zahlung|commande|paiement|pedido|pago|ordine|pagamento|betaling)?"
)

CANCELLED = re.compile(
    _OF + r"(cancel(?!l?ationreq)|void|rejected|deleted|removed|trash|revoked|fraud(ulent)?$|spam$"
    r"|duplicate$|test(order)?$|e?storn|abgebrochen|widerrufen|geloscht|entfernt|papierkorb|ann?ul"
    r"|supprime|corbeille|eliminad|eliminat|papelera|cestino|geannuleerd|verwijderd|prullenbak"
    r"|avbr|avbest|makuler|kanseller|peruu?tettu|zrusen)"
)
FAILED = re.compile(
    _OF + r"(fail|declined|denied|refused|expired|abandon|(checkout|auto)?draft|unsuccessful|error$"
    r"|timedout|uncollectible|estimate$|quote$|quotation$|fehlgeschlagen|abgelehnt|abgelaufen"
    r"|entwurf|angebot$|echou|echec|refuse|rejete|expire|brouillon|devis$|fallid|fallo$|rechazad"
    r"|denegad|caducad|borrador|presupuesto$|fallit|nonriuscit|rifiutat|negat[oa]$|scadut[oa]$|bozza"
    r"|preventivo$|mislukt|geweigerd|afgewezen|verlopen|concept$|offerte$|falh|malsucedid|recusad"
    r"|rascunho|nieudan|odrzucon|szkic|misslyck|mislykke|fejlet|feilet|utkast|kladde|epaonnistu)"
)
"""These and the cancelled may go on, as in "cancelled by buyer"."""
AWAITING_PAYMENT = re.compile(
    r"(wc)?(unpaid|notpaid|(pending|awaiting|waitingfor)payment|paymentpending"
    r"|zahlungausstehend|ausstehendezahlung|wartenaufzahlung|unbezahlt|nichtbezahlt"
    r"|(en)?attente(de)?paiement|paiementenattente|nonpayee?|impayee?"
    r"|pendientede(l)?pago|pagopendiente|nopagad[oa]|impagad[oa]|sinpagar"
    r"|inattesadi(l)?pagamento|nonpagat[oa]|wacht(end|en)?opbetaling|inafwachtingvanbetaling"
    r"|onbetaald|nietbetaald|pagamentopendente|(aguardando|aguarda)pagamento|naopag[oa]"
    r"|oczekuj\w+naplatnosc|oczekiwanienaplatnosc|nieoplacon[ey]|(invantar|vantarpa)betalning"
    r"|obetald|(afventer|venterpa)betaling|ubetalt|odottaamaksua|cekanaplatbu)"
)
REFUNDED = re.compile(
    r"(wc|fully|payment|vollstandig)?(refunded|returned|reversed|chargeback|chargedback|disputelost"
    r"|lostdispute|chargebacklost|(ruck|zuruck)?erstattet|zuruckgezahlt|(zu)?ruckgebucht|retourniert"
    r"|remboursee?|retournee?|reembolsad[oa]|devuelt[oa]|devolvid[oa]|rimborsat[oa]|restituit[oa]"
    r"|terugbetaald|gerestitueerd|geretourneerd|zwrocon[eoy]|aterbetald|refunder[et]t|hyvitetty)"
    r"(infull)?"
)
REFUND = re.compile(
    r"refund(receipt)?|return|(sales)?credit(note|memo)|gutschrift|(ruck)?erstattung|retoure?|avoir"
    r"|remboursement|reembolso|devolucion|rimborso|reso|not[ae]d[ei]credito|creditnota"
    r"|creditfactuur|terugbetaling"
)
PENDING = names(
    "pending, wc-pending, ausstehend, en attente, pendiente, in attesa, in sospeso, pendente, "
    "in afwachting, oczekujące"
)
COMPLETED = names("paid, complete, completed, shipped, delivered, pending, processing")
STANDING = re.compile(
    r"(wc|order|payment|partially|partly|partial|teilweise|fully)?"
    r"((not|un)(fulfilled|shipped|applied)|paid|complete|succe|ok$|done|shipped|delivered|dispatched|despatched|sent|fulfil|process"
    r"|onhold|held|confirmed|approved|accepted|authori[sz]ed|captured|settled|cleared|closed|open"
    r"|overdue|due|invoiced|received|placed|new$|active|ready|picked|collected|packed|intransit"
    r"|inprogress|awaiting(ship|fulfil|pick|deliv|dispatch)|deposited|applied|refunded|partial$"
    r"|sold|finished|final|posted|archived|yes$|true$"
    r"|abgeschlossen|bezahlt|versand|versendet|geliefert|inbearbeitung|inwartestellung|wartend"
    r"|offen|erledigt|erstattet|termine|paye|expedie|livre|encours|valide|effectue|completad"
    r"|pagad|enviad|entregad|procesando|enespera|completat|pagat|spedit|consegnat|inlavorazione"
    r"|inelaborazione|voltooid|afgerond|betaald|verzonden|inbehandeling|indewacht|concluid|pago$"
    r"|entregue|emprocessamento|aguardando$|zrealizowan|zakonczon|wtrakcie|wstrzyman|oplacon"
    r"|slutford|fardigbehandlad|behandl|betal[dt]|gennemfort|fullfort)"
)
PLEDGE = re.compile(
    r"pledge[ds]?|promised|promesse(dedon)?|(spenden)?zusage|promesa|promess[ao]|prometid[oa]"
    r"|toezegging|toegezegd"
)
"""Money that is promised, and not paid."""
HONOURED = re.compile(
    r"(?<!un)(?<!not)(?<!yet)(?<!non)(?<!nicht)(?<!awaiting)(?<!pending)"
    r"(paid|pay(?!ment(pending|due|outstanding))|fulfil|receiv(?!able)|collect|complete|succe|instal|bezahlt"
    r"|zahlung|paiement|pag[oa]|betaa?l)"
)


def is_pledge(cell: str) -> bool:
    """A “pledge payment” is money."""
    return bool(PLEDGE.search(key(cell)) and not HONOURED.search(key(cell)))


def is_refund(cell: str) -> bool:
    return bool(REFUND.fullmatch(key(cell)))


def is_status(cell: str) -> bool:
    word = key(cell)
    return word in COMPLETED or bool(
        CANCELLED.match(word) or FAILED.match(word) or REFUNDED.fullmatch(word)
    )
