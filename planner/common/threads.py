"""Using more than one core. It pays where numpy or SQLite does the work, as they free the lock."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from planner.common.progress import Cancelled, Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 4


@contextmanager
def alongside(work: Callable[[Progress], Result]) -> Iterator[Future[Result]]:
    """Work that runs beside the block, and is stopped if the block ends first."""
    ended = Event()

    def check(step: str, done: float) -> None:
        if ended.is_set():
            raise Cancelled

    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(copy_context().run, work, check)
        finally:
            ended.set()


def on_each_core(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `map`. What has not begun is dropped when the caller stops asking."""
    context = copy_context()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        yield from pool.map(lambda item: context.copy().run(work, item), items)
