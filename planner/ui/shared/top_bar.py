"""The top line: where the user is, and what the figures stand on."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Static

from planner.common.figures import rounded_percent
from planner.ui.kit.jobs import Job
from planner.ui.kit.text import HEADING, MUTED, WARNING, plain


class TopBar(HorizontalGroup):
    DEFAULT_CSS = """
    TopBar {
        height: 1;
        background: $surface;
        #title { width: 1fr; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
        #status { width: auto; max-width: 60%; padding: 0 1; text-wrap: nowrap; }
    }
    """

    def __init__(self, lead: str | Widget) -> None:
        super().__init__()
        self._lead = Static(plain(lead, HEADING), id="title") if isinstance(lead, str) else lead
        self._status = Static(id="status")
        self._text = ""
        self.job: Job[Any] | None = None

    def compose(self) -> ComposeResult:
        yield self._lead
        yield self._status

    def on_mount(self) -> None:
        self.set_interval(0.2, self._tick)

    def _tick(self) -> None:
        if self.job:
            self.show(self._text)

    def show(self, text: str) -> None:
        self._text = text
        working = self.job and plain(f"Scoring… {rounded_percent(self.job.done)}", WARNING)
        self._status.update(working or plain(text, MUTED))

    @contextmanager
    def following(self, job: Job[Any]) -> Iterator[None]:
        """Show a job's progress in place of the status."""
        self.job = job
        try:
            yield
        finally:
            if self.job is job:
                self.job = None
                self.show(self._text)
