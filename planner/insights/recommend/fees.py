"""Telling goods from the other things that a till rings up: postage, fees and adjustments."""

import re

# "Carriage clock" and "postage stamp album" are goods, so most words count only where the rest of
# the name is numbers and the words that usually go with them.
_CHARGES = """
    adjust adjustment adjustments carriage charge charges commission coupon coupons courier delivery
    deposit deposits discount discounts donation fee fees freight gratuity handling insurance manual
    misc miscellaneous packaging packing post postage protection refund return returned returns
    rounding shipment shipping surcharge tax taxes tip tips vat voucher vouchers giftcard giftwrap
    porto versand versandkosten pfand rabatt gutschein trinkgeld livraison frais remise envío envio
    spedizione verzendkosten frete
"""
_BESIDE = """
    additional air amazon and bad bank bottle by card class cost costs credit day de debt dhl
    domestic dotcom dpd eu expedited express extra fedex first flat for free gift ground home
    international item items local mail mfg next of order overnight package port priority rate royal
    sales same saturday second service shop standard store to tracked uk ups us usps worldwide
"""
_CHARGE = frozenset(_CHARGES.split())
_ALLOWED = _CHARGE | frozenset(_BESIDE.split())
_PLAINLY = re.compile(
    r"(?<!no )\b(fees?|surcharge|gratuity|commission)\b|\bcharges?$|\b(e-?)?gift ?(card|voucher)s?$"
    r"|^(shipping|postage|delivery|discount) ?(to\b|via\b|[-–:(])|\bgift wrapping$"
    r"|^custom amount$|\b(shipping|package) (protection|insurance)\b"
)
_ODD_SHELVES = ("misc", "miscellaneous", "packaging", "packing", "manual", "protection")
"""As categories, these hold real goods."""
_WORD = re.compile(r"(?<!\d)[^\W\d_]{2,}")


def is_goods(code: str, name: str, category: str) -> bool:
    """The code speaks only for a product with no name."""
    shelf = category.lower().strip()
    return not (_is_charge(name or code) or (shelf not in _ODD_SHELVES and _only_charges(shelf)))


def _is_charge(text: str) -> bool:
    text = text.lower().strip()
    return bool(_PLAINLY.search(text)) or _only_charges(text)


def _only_charges(text: str) -> bool:
    words = set(_WORD.findall(text))
    return words <= _ALLOWED and not words.isdisjoint(_CHARGE)
