"""However a command ends, the user gets one message and no traceback."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import NoReturn

from planner.cli.kit import output
from planner.common.errors import PlannerError, unforeseen
from planner.common.progress import WAITING, while_waiting

_STOPPING = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def reported() -> Iterator[None]:
    stopped_by = 0

    def interrupt(number: int, frame: FrameType | None) -> NoReturn:
        """It is noted, since libraries can turn a `KeyboardInterrupt` into errors of their own."""
        nonlocal stopped_by
        stopped_by = number
        raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in _STOPPING}
    try:
        with while_waiting(cache(lambda: output.notify([f"{WAITING}…"]))):
            yield
    except BaseException as error:
        if stopped_by:
            output.notify(["Stopped. Any change was saved whole or not at all."])
            sys.exit(128 + stopped_by)
        if not isinstance(error, Exception):
            raise
        output.complain(_explanation(error))
        sys.exit(1)
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _explanation(error: Exception) -> str:
    if isinstance(error, PlannerError):
        return str(error)
    if not isinstance(error, OSError):
        return " ".join(unforeseen(error))
    if error.filename or error.errno != errno.ENOSPC:
        return f"Cannot use {error.filename or 'a file'}: {error.strerror or error}."
    # Workflows word the failures of their own files, which leaves standard output. Python would
    # try to flush it again on its way out.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return f"Cannot print the result: {error.strerror}. Any change has been saved."
