"""The day taken as today, which a rehearsal may set."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date

_named: ContextVar[date | None] = ContextVar("today", default=None)


def today() -> date:
    return _named.get() or date.today()


def latest() -> date:
    """The last day that a file can tell of. A rehearsal may import its future in advance."""
    return max(today(), date.today())


@contextmanager
def taking(day: date | None) -> Iterator[None]:
    token = _named.set(day or _named.get())
    try:
        yield
    finally:
        _named.reset(token)
