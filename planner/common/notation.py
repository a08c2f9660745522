"""How a locale writes numbers. Babel is asked once, since it formats too slowly for long tables."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

UNBROKEN_SPACE = "\N{NO-BREAK SPACE}"

_NAME = re.compile(r"[A-Za-z]{2,3}(_[A-Za-z]{4})?(_[A-Za-z]{2})?")
_MILLIONS = re.compile(r"\d{1,3}(,\d{3})+(?=,\d{3})|\d{3}(?=,\d{3})")


@dataclass(frozen=True)
class Notation:
    decimal: str = "."
    group: str = ","
    money: str = "¤#"
    """Where the currency's sign (¤) stands to the digits (#)."""
    lakhs: bool = False
    """Groups as in 12,34,567."""

    def rewrite(self, number: str) -> str:
        """From the way that Python writes it."""
        if self.lakhs:
            number = _MILLIONS.sub(_in_pairs, number)
        return self.decimal.join(part.replace(",", self.group) for part in number.split("."))


PLAIN = Notation()


@cache
def notation_of(name: str) -> Notation:
    # Most shops are one of these, and so never wait for Babel.
    if name in ("", "en", "en_US", "en_GB") or not (locale := _locale(name)):
        return PLAIN
    symbols, money = locale.number_symbols["latn"], locale.currency_formats["standard"]
    layout = re.sub(r"[#0,.]+", "#", re.sub(r"[^#0,.¤\s]", "", money.pattern.partition(";")[0]))
    return Notation(
        symbols["decimal"],
        # Babel's narrow space (U+202F) is in few terminal fonts and in no Windows code page.
        UNBROKEN_SPACE if symbols["group"].isspace() else symbols["group"],
        re.sub(r"\s", UNBROKEN_SPACE, layout.strip()),
        lakhs=money.grouping == (3, 2),
    )


def locale_named(text: str) -> str:
    """Babel's spelling of de-de or de_DE.UTF-8, or "" if it knows no such locale."""
    locale = _locale(text.strip().partition(".")[0].replace("-", "_"))
    return str(locale) if locale else ""


def locale_in(country: str) -> str:
    """That of the country's main language, or "" if it is no country's code."""
    locale = _locale(f"und_{country}")
    if not locale or locale.territory != country:
        return ""
    return locale_named(f"{locale.language}_{country}")


def currencies_in(country: str) -> set[str]:
    from babel.core import get_global

    history = get_global("territory_currencies").get(country, ())
    return {code for code, _, until, tender in history if tender and not until}


@cache
def sign_at_home(currency: str) -> str:
    """Such as kr for SEK. An ISO code starts with that of its country."""
    locale = _locale(locale_in(currency[:2]))
    sign = locale.currency_symbols.get(currency, currency) if locale else currency
    return unicodedata.normalize("NFKC", sign)


def _locale(name: str) -> "Locale | None":
    if not _NAME.fullmatch(name):
        return None
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(name)
    except (UnknownLocaleError, ValueError):
        return None


def _in_pairs(thousands: re.Match[str]) -> str:
    return re.sub(r"(?<=\d)(?=(\d\d)+$)", ",", thousands[0].replace(",", ""))
