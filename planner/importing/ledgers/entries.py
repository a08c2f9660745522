"""What a ledger's word for a row says of it, in the main European languages."""

import re
from enum import StrEnum

from planner.importing.recognition.layout import words


class LedgerEntry(StrEnum):
    """Those that are left out are named as the user reads them."""

    SALE = "sale"
    REFUND = "refund"
    PAYMENT = "payment"
    """Of some kind, which may be anybody's."""
    UNKNOWN = ""
    PAYOUT = "payouts and transfers"
    FEE = "fees"
    HOLD = "holds"
    CONVERSION = "currency conversions"
    MEMO = "rows that move no money"
    SPENDING = "the shop's own spending"
    RECEIVED = "refunds that it received"
    WON_BACK = "disputes that it won"
    OTHER = "other credits"


# The first that fits decides: a "Chargeback Fee" is a fee, and a "Payment Hold" is a hold.
_PATTERNS = {
    LedgerEntry.HOLD: r"holds?|held|release[ds]?|reserved?|\w*einbehalt\w*|\w*freigabe|retenue?s?"
    r"|suspension|deblocage|blocage|retencion|liberacion|blocco|sblocco|trattenut\w|rilascio"
    r"|vastgehouden|vrijgave|\w*blokkering|reservering|retencao|bloqueio|blokada",
    LedgerEntry.FEE: r"fees?|commissions?|tax collected|\w*gebuhr(en)?|frais|comision(es)?|tarif\w+"
    r"|commission[ei]|\w*kosten|taxa|\w*avgift|oplata|prowizja",
    LedgerEntry.CONVERSION: r"conversion\w?|\w*umrechnung|\w*omrekening|conversao|przeliczenie"
    r"|przewalutowanie|\w*vaxling|currency exchange",
    LedgerEntry.MEMO: r"authori[sz]ation|autorisierung|autorisation|autorizacion|autorizzazione"
    r"|autorisatie|autorizacao|autoryzacja|^update to|(payment|money) request|request sent"
    r"|invoice (sent|item|received)|cart item|warenkorbartikel|(opening|closing) balance"
    r"|(brought|carried) forward",
    LedgerEntry.PAYOUT: r"pay ?outs?|withdraw\w*|deposits?|transfers?|top ?up|funding|auto ?sweep"
    r"|\w*abbuchung|auszahlung|einzahlung|bankgutschrift|uberweisung|umbuchung|virement|retrait"
    r"|depot|approvisionnement|transfert|retirada|retiro|transferencia|deposito|prelievo"
    r"|bonifico|trasferimento|versamento|\w*opname|\w*storting|overboeking|uitbetaling|saque"
    r"|levantamento|wyplata|uttag",
    LedgerEntry.OTHER: r"bonus|cash ?back|rewards?|interest|dividends?|loan|working capital|salary"
    r"|adjustments?|correction|mass pay\w*|buyer credit|zinsen|darlehen|korrektur|interets"
    r"|ajuste|ajustement|rettifica",
    LedgerEntry.REFUND: r"refund\w*|returns?|revers(al|ed)|charge ?backs?|claim|dispute"
    r"|credit (note|memo)"
    r"|ruckzahlung|\w*erstattung|ruckbuchung|\w*storn\w+|rembours\w+|annulation|retrofacturation"
    r"|reembolso|devolucion|contracargo|anulacion|rimborso|terugbetaling|terugboeking"
    r"|restitutie|zwrot|aterbetalning",
    LedgerEntry.SALE: r"sales?|orders?|invoice|donation|^charge$|^payment$"
    r"|(customer|client) payment"
    r"|payment (received|from)|verkauf|bestellung|rechnung|spende|vente|commande|facture|venta"
    r"|pedido|factura|vendita|ordine|fattura|verkoop|bestelling|factuur|venda",
    LedgerEntry.PAYMENT: r"payments?|purchases?|expenses?|bill|label|rent|\w*zahlung|paiement|pago"
    r"|pagamento|\w*betaling|\w*betalning|platnosc",
}
_ENTRIES = {entry: re.compile(rf"\b({pattern})\b") for entry, pattern in _PATTERNS.items()}
_PROCESSOR = re.compile(
    r"(paypal|stripe|square|sumup|zettle|izettle|shopify|etsy|ebay|adyen|mollie|klarna|worldpay"
    r"|bank account|credit card)( (inc|ltd|europe|payments?|payout|transfer|s a r l)\b.*)?"
)


def entry_of(cell: str) -> LedgerEntry:
    said = words(cell)
    return next(
        (entry for entry, found in _ENTRIES.items() if found.search(said)), LedgerEntry.UNKNOWN
    )


def says_paid_back(cell: str) -> bool:
    return bool(_ENTRIES[LedgerEntry.REFUND].search(words(cell)))


def is_processor(name: str) -> bool:
    return bool(_PROCESSOR.fullmatch(words(name)))
