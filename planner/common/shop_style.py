"""The way that the open shop writes figures and dates, which every layer follows."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum

from planner.common.notation import PLAIN, Notation, notation_of


class DateStyle(StrEnum):
    """Each is named by how it writes the last day of 2026."""

    DAY_MONTH = "31 Dec 2026"
    MONTH_DAY = "Dec 31, 2026"
    DAY_SLASH = "31/12/2026"
    MONTH_SLASH = "12/31/2026"
    DAY_DOT = "31.12.2026"
    ISO = "2026-12-31"


@dataclass(frozen=True)
class ShopStyle:
    locale: str = ""
    """Empty where nothing decides it."""
    currency: str = ""
    dates: DateStyle = DateStyle.DAY_MONTH

    @property
    def notation(self) -> Notation:
        return notation_of(self.locale)

    @property
    def point_is_certain(self) -> bool:
        """Whether 1.500 can only be one and a half. Much of the euro area means 1500 by it."""
        return bool(self.locale) and self.notation.group == "," and self.currency != "EUR"


STORED = ShopStyle("en")
"""That of text in the workspace, which must mean the same whatever the shop chooses later."""

source: ContextVar[Callable[[], ShopStyle]] = ContextVar("shop_style", default=ShopStyle)
"""It holds a function because the app's tasks each copy their context, and must still see the style
change, and because a command reads its options before it opens the workspace."""
_plain = ContextVar("plain_figures", default=False)


def current() -> ShopStyle:
    return source.get()()


def printing() -> Notation:
    return PLAIN if _plain.get() else current().notation


@contextmanager
def following(style: Callable[[], ShopStyle]) -> Iterator[None]:
    token = source.set(style)
    try:
        yield
    finally:
        source.reset(token)


def using(style: ShopStyle) -> AbstractContextManager[None]:
    return following(lambda: style)


@contextmanager
def plain_figures() -> Iterator[None]:
    """For JSON, lists and stored sentences. What is typed is still read in the shop's way."""
    token = _plain.set(True)
    try:
        yield
    finally:
        _plain.reset(token)
