"""Which currency a file's amounts are in."""

import re
import unicodedata
from collections.abc import Iterable

from planner.common.errors import FileError

_CODES = (
    "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HRK HUF IDR ILS "
    "INR ISK JOD JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD "
    "RUB SAR SEK SGD THB TND TRY TWD UAH USD UYU VND XAF XOF ZAR"
)
"""Not Babel's list, which would find a currency in “Total all”, “Top” and “2 cup”."""
_SPELLINGS = {
    "EUR": "€ EURO EUROS",
    "GBP": "£",
    "USD": "US$ $US",
    "CAD": "C$ CA$",
    "AUD": "A$ AU$",
    "NZD": "NZ$",
    "HKD": "HK$",
    "SGD": "S$",
    "MXN": "MX$",
    "BRL": "R$",
    "JPY": "円 JP¥",
    "CNY": "元 RMB CN¥",
    "INR": "₹",
    "KRW": "₩",
    "RUB": "₽ РУБ",
    "UAH": "₴ ГРН",
    "TRY": "₺ TL",
    "ILS": "₪",
    "VND": "₫",
    "THB": "฿",
    "PHP": "₱",
    "NGN": "₦",
    "PLN": "ZŁ ZL",
    "CZK": "KČ",
    "HUF": "FT",
    "RON": "LEI",
    "CHF": "FR SFR",
    "ZAR": "R",
    "MYR": "RM",
    "IDR": "RP",
    "$": "\uff04",
    "¥": "￥",
    "kr": "KR",
    "Rs": "RS",
}  # fmt: skip
_SHARED_SIGNS = {
    "$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN", "ARS", "CLP", "COP", "TWD", "UYU"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK", "ISK"},
    "Rs": {"INR", "PKR", "LKR"},
}
_CURRENCIES = {code: code for code in (*_CODES.split(), "$", "¥")} | {
    spelling: code for code, spellings in _SPELLINGS.items() for spelling in spellings.split()
}


def currency_of(mark: str) -> str:
    """The currency of a code or a sign, or "" if it is neither."""
    tidy = unicodedata.normalize("NFKC", mark).upper().rstrip(".")
    return _CURRENCIES.get(tidy) or _CURRENCIES.get(tidy.strip("$€£¥ "), "")


def currency_in_name(column: str) -> str:
    """As in “Amount (EUR)” or “total_usd”."""
    return currency_of(re.split(r"[\s_(\[]+", column.rstrip(")] "))[-1])


def distinct_currencies(found: Iterable[str]) -> set[str]:
    """A sign such as "$" gives way to a code that it can stand for."""
    seen = set(found) - {""}
    return seen - {sign for sign, codes in _SHARED_SIGNS.items() if codes & seen}


def sole_currency(name: str, found: Iterable[str]) -> str:
    seen = distinct_currencies(found)
    if len(seen) > 1:
        raise FileError(
            f"{name} has amounts in more than one currency ({', '.join(sorted(seen)[:10])}), which "
            "cannot be added up. Convert them to one, or keep only one currency's rows."
        )
    return seen.pop() if seen else ""
