"""How slow work reports, how it is stopped, and how it says that another program holds it up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[str, float], None]
"""Called with the step under way and the share done. It may raise `Cancelled`."""


class Cancelled(Exception):
    """The user stopped the work. Raised from a `Progress`, so that open transactions roll back."""


def silent(step: str, done: float) -> None:
    """The `Progress` of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """A `Progress` for a step that fills `start` to `end` of the whole."""
    return lambda step, done: progress(step, start + (end - start) * done)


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
