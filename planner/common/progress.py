"""How slow work reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with the step under way and the share done. It may raise `Cancelled`."""


class Cancelled(Exception):
    """The user stopped the work. Raised from a `Progress`, so that open transactions roll back."""


def silent(step: str, done: float) -> None:
    """The `Progress` of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """A `Progress` for a step that fills `start` to `end` of the whole."""
    return lambda step, done: progress(step, start + (end - start) * done)
