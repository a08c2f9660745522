"""What every screen works on: the open workspace, and the ways to ask the user and to wait."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from textual.app import App
from textual.screen import Screen
from textual.signal import Signal
from textual.widget import Widget

from planner.common.errors import BusyError, ChangedMeanwhileError
from planner.common.figures import printable
from planner.common.progress import WAITING, Cancelled, Progress, while_waiting
from planner.domain.terms import DEFAULT_DAYS, require_window
from planner.ui.kit.dialogs import FormDialog, Question
from planner.ui.kit.fields import Field
from planner.ui.kit.flows import outwaiting, run_guarded
from planner.ui.kit.jobs import Job, watched
from planner.workflows.customers import score
from planner.workflows.workspace import overview
from planner.workflows.workspace.opening import Workspace

if TYPE_CHECKING:
    from planner.workflows.customers.score import Scored

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

_LOOK_SECONDS = 1.0
_NOTICE_SECONDS = 5.0


@dataclass(frozen=True)
class Scoring:
    days: int = DEFAULT_DAYS
    as_of: date | None = None
    start: date | None = None

    def __post_init__(self) -> None:
        require_window(self.days)


class AppState:
    def __init__(self, app: App[None], workspace: Workspace, own_path: Path | None) -> None:
        """`own_path` is the user's own workspace, to go back to from the demo."""
        self.app, self.workspace, self.own_path = app, workspace, own_path
        workspace.changed_elsewhere()  # What came before now is no news.
        self.shop = overview.overview(workspace)
        self.folder = Path.cwd()
        self.scoring = Scoring()
        self.scores: Scored | None = None
        self.scoring_job: Job[Scored] | None = None
        self.changed: Signal[None] = Signal(app, "state changed")
        self.changed_elsewhere: Signal[None] = Signal(app, "changed elsewhere")
        """Follows `changed`, when it was another program that changed the workspace."""
        self._waiting_said = -_NOTICE_SECONDS
        app.call_later(app.set_interval, _LOOK_SECONDS, self.look)

    def look(self) -> None:
        """Catch up with whatever a command or another window has done to the workspace."""
        if self.workspace.changed_elsewhere():
            run_guarded(self.app, self._catch_up, "catch up")

    async def _catch_up(self) -> None:
        await outwaiting(partial(self.reload, rescore=self.scores is not None))
        self.changed_elsewhere.publish(None)
        self.notify("Another program has changed the workspace.")

    async def reload(self, *, rescore: bool = False) -> None:
        """Show the workspace as it is now."""
        before, self.shop = self.shop, await self.call(overview.overview)
        if rescore or self.shop.revision != before.revision:
            self.score(self.scoring)
        self.changed.publish(None)

    async def switch_to(self, workspace: Workspace) -> None:
        self.workspace, self.scoring = workspace, Scoring()
        workspace.changed_elsewhere()
        await self.reload(rescore=True)

    def score(self, scoring: Scoring) -> None:
        """Rank the customers in the background."""
        self.scoring, self.scores = scoring, None
        run_guarded(self.app, self._score, "score")

    async def _score(self) -> None:
        workspace, scoring = self.workspace, self.scoring
        if not self.shop.totals.orders:
            return
        job = self.scoring_job = Job(
            lambda progress: score.score(
                workspace, scoring.days, scoring.as_of, scoring.start, progress=progress
            )
        )
        self.changed.publish(None)
        try:
            self.scores = await job.run()
        except (ChangedMeanwhileError, BusyError):
            self.app.call_later(self.score, scoring)
        except Cancelled:
            self.notify("Scoring stopped. Press s under Customers to start it again.")
        finally:
            if self.scoring_job is job:
                self.scoring_job = None
                self.changed.publish(None)

    async def call(
        self,
        workflow: Callable[Concatenate[Workspace, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """A quick workflow, off the screen's thread."""
        with while_waiting(self._say_waiting):
            return await asyncio.to_thread(workflow, self.workspace, *args, **kwargs)

    def _say_waiting(self) -> None:
        if not self.app.is_running:
            raise Cancelled  # Or quitting would have to sit out the wait.
        if time.monotonic() - self._waiting_said >= _NOTICE_SECONDS:
            self._waiting_said = time.monotonic()
            self.notify(f"{WAITING}…")

    async def slow(self, title: str, work: Callable[[Workspace, Progress], Result]) -> Result:
        """Work that shows its progress and can be cancelled."""
        return await watched(self.app, title, partial(work, self.workspace))

    async def ask(self, dialog: Screen[Result]) -> Result:
        return await self.app.push_screen_wait(dialog)

    async def fill_in(
        self, title: str, fields: Sequence[Field], verb: str = "Save", preface: str = ""
    ) -> dict[str, Any] | None:
        return await self.ask(FormDialog(title, fields, dict, verb, preface))

    async def confirm(self, title: str, parts: Sequence[str | Widget], verb: str) -> bool:
        return await self.ask(Question(title, parts, (verb, "Cancel"))) == 0

    async def tell(self, title: str, *parts: str | Widget) -> None:
        await self.ask(Question(title, parts))

    def notify(self, message: str) -> None:
        self.app.notify(printable(message), markup=False)
