"""Every figure that a user reads is formatted here."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_WITHOUT_CENTS = re.compile("BIF|CLP|DJF|GNF|ISK|JPY|KMF|KRW|PYG|RWF|UGX|VND|VUV|X[AOP]F|₩|₫")
"""Those that ISO 4217 gives no minor unit."""
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


@dataclass(frozen=True)
class Money:
    """Formats major units. The currency is an ISO code, a sign, or empty where it is unknown."""

    currency: str = ""

    def exact(self, amount: float) -> str:
        """A recorded amount: 1,270.30."""
        return self._written(amount, self._cents)

    def whole(self, amount: float) -> str:
        """A forecast, where cents would be false precision unless the amount is small."""
        return self._written(amount, self._cents if 0 < abs(amount) < 10 else 0)

    def price(self, amount: float) -> str:
        """The price of one contact, which may be a fraction of a cent."""
        decimals = len(f"{amount:.5f}".rstrip("0").partition(".")[2])
        return self._written(amount, max(decimals, self._cents))

    def short(self, amount: float) -> str:
        """For the axis of a chart: 12.5k."""
        if abs(amount) < 10 and amount % 1:
            return self._written(amount, 2)
        return self._signed(amount < 0, short(abs(amount)))

    def span(self, low: float, high: float) -> str:
        return f"{self.whole(low)} to {self.whole(high)}"

    @property
    def _cents(self) -> int:
        return 0 if _WITHOUT_CENTS.fullmatch(self.currency) else 2

    def _written(self, amount: float, decimals: int) -> str:
        return self._signed(round(amount, decimals) < 0, f"{abs(amount):,.{decimals}f}")

    def _signed(self, negative: bool, digits: str) -> str:
        sign = _SIGNS.get(self.currency, self.currency)
        return ("−" if negative else "") + sign + (" " if sign.isalpha() else "") + digits


def short(number: float) -> str:
    for size, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if abs(number) >= size * 0.9995:
            return f"{number / size:.3g}{suffix}"
    return f"{number:.3g}"


def percent(share: float) -> str:
    """A share as it was typed: 12.5%."""
    return f"{round(share * 100, 4):g}%".replace("-", "−")


def chance(share: float) -> str:
    """An estimated chance, which is never shown as a certainty unless it is one."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.99 < share < 1:
        return ">99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def lift(odds_ratio: float) -> str:
    """An odds ratio as a rise: 1.3 is +30%."""
    return f"{odds_ratio - 1:+z,.0%}".replace("-", "−")


def count(number: float) -> str:
    return f"{number:,.0f}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


class DateStyle(StrEnum):
    """Each is named by how it writes the last day of 2026."""

    DAY_MONTH = "31 Dec 2026"
    MONTH_DAY = "Dec 31, 2026"
    DAY_SLASH = "31/12/2026"
    MONTH_SLASH = "12/31/2026"
    DAY_DOT = "31.12.2026"
    ISO = "2026-12-31"


_PATTERNS = {  # Of a day, and of a month.
    DateStyle.DAY_MONTH: ("{0.day} {0:%b %Y}", "{0:%b %Y}"),
    DateStyle.MONTH_DAY: ("{0:%b} {0.day}, {0:%Y}", "{0:%b %Y}"),
    DateStyle.DAY_SLASH: ("{0:%d/%m/%Y}", "{0:%m/%Y}"),
    DateStyle.MONTH_SLASH: ("{0:%m/%d/%Y}", "{0:%m/%Y}"),
    DateStyle.DAY_DOT: ("{0:%d.%m.%Y}", "{0:%m.%Y}"),
    DateStyle.ISO: ("{0:%Y-%m-%d}", "{0:%Y-%m}"),
}

date_style: ContextVar[Callable[[], DateStyle]] = ContextVar(
    "date_style", default=lambda: DateStyle.DAY_MONTH
)
"""Ambient, like a locale, since every layer puts dates in its sentences and errors. It holds a
function because the app's tasks each copy their context, and must still see the style change."""


@contextmanager
def dates_in(style: DateStyle) -> Iterator[None]:
    token = date_style.set(lambda: style)
    try:
        yield
    finally:
        date_style.reset(token)


def day(when: date) -> str:
    return _PATTERNS[date_style.get()()][0].format(when)


def month(when: date) -> str:
    return _PATTERNS[date_style.get()()][1].format(when)


def printable(text: str) -> str:
    """Users' text on one line, without the control characters that a terminal would obey."""
    return text.translate(_CONTROLS)
