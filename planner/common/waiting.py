"""Telling the user that work is held up by another program."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

WAITING = "Waiting for other work on the workspace"

_listener: ContextVar[Callable[[], None]] = ContextVar("listener", default=lambda: None)


@contextmanager
def while_waiting(listener: Callable[[], None]) -> Iterator[None]:
    """`listener` is called again and again during a wait. It may raise `Cancelled`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def still_waiting() -> None:
    _listener.get()()
