"""Slow work in a thread, watched and stopped from the screen."""

import asyncio
from collections.abc import Callable, Iterable
from threading import Event
from typing import Generic, TypeVar

from textual.app import App
from textual.widget import Widget
from textual.widgets import ProgressBar, Static

from planner.common.progress import WAITING, Cancelled, Progress, while_waiting
from planner.ui.kit.dialogs import Popup
from planner.ui.kit.text import plain

Result = TypeVar("Result")

_UNNOTICED_SECONDS = 0.2


class Job(Generic[Result]):
    def __init__(self, work: Callable[[Progress], Result]) -> None:
        self.step, self.done = "", 0.0
        self._work = work
        self._stop = Event()

    async def run(self) -> Result:
        """Raises `Cancelled` if the work was stopped in time."""
        try:
            with while_waiting(lambda: self._report(WAITING, self.done)):
                return await asyncio.to_thread(self._work, self._report)
        finally:
            self.stop()  # A thread outlives a cancelled task unless it is told.

    def stop(self) -> None:
        self.step = "Stopping"
        self._stop.set()

    def _report(self, step: str, done: float) -> None:
        if self._stop.is_set():
            raise Cancelled
        self.step, self.done = step, done


class ProgressDialog(Popup[None]):
    AUTO_FOCUS = ""  # With the focus on Cancel, a second Enter would stop the work just begun.
    DEFAULT_CSS = """
    ProgressDialog #box { width: 56; }
    ProgressDialog Bar { width: 1fr; }
    ProgressDialog Bar > .bar--bar { color: $primary; }
    """

    def __init__(self, title: str, job: Job[Result]) -> None:
        super().__init__(title, ("Cancel",))
        self._job = job

    def body(self) -> Iterable[Widget]:
        yield Static(id="step")
        yield ProgressBar(total=1, show_eta=False)

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(0.1, self._follow)

    def action_close(self) -> None:
        self._job.stop()

    def _follow(self) -> None:
        for step in self.query("#step").results(Static):
            step.update(plain(f"{self._job.step or 'Starting'}…"))
        for bar in self.query(ProgressBar):
            bar.update(progress=self._job.done)


async def watched(app: App[None], title: str, work: Callable[[Progress], Result]) -> Result:
    """Run the work behind a progress dialog, unless it is over before anyone would notice."""
    job = Job(work)
    running = asyncio.ensure_future(job.run())
    try:
        await asyncio.wait([running], timeout=_UNNOTICED_SECONDS)
        if not running.done():
            dialog = ProgressDialog(title, job)
            await app.push_screen(dialog)
            await asyncio.wait([running])
            while not dialog.is_active:  # Another dialog lies on top.
                await asyncio.sleep(0.1)
            await dialog.dismiss()
        return running.result()
    finally:
        running.cancel()
