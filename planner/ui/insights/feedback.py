"""The mood, the main complaints, and the messages themselves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from planner.insights.feedback.results import Digest, Message
from planner.reports.insights import feedback as wording
from planner.ui.kit.dialogs import Question
from planner.ui.kit.fields import Entry
from planner.ui.kit.flows import flow
from planner.ui.kit.listing import Listing
from planner.ui.shared.page import Page
from planner.ui.shared.saving import save_file
from planner.ui.shared.state import AppState
from planner.workflows.insights import feedback

if TYPE_CHECKING:
    from planner.workflows.insights.feedback import Finder

_FOUND = 50


async def open_page(state: AppState) -> None:
    digest = await state.slow(
        "Feedback", lambda workspace, progress: feedback.digest(workspace, progress)
    )
    if digest.latest:
        await state.app.push_screen(FeedbackScreen(state, digest))
    else:
        await state.tell("Feedback", wording.NOTHING)


class FeedbackScreen(Page):
    HELP = """
    A message's **mood** comes from its stars, or else from a bundled model that reads English.

    A customer's **satisfaction** follows their messages, the newest counting most. It can be
    used as an audience filter.

    Below are the latest messages. Press Enter to read one and find those that are like it.
    """
    DEFAULT_CSS = "FeedbackScreen Listing { margin: 0 1; height: 35%; border-top: solid $panel; }"
    AUTO_FOCUS = "Listing"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Find similar", tooltip="Find the messages most like a phrase"),
        Binding("x", "export", "Export", tooltip="Save every message, with its mood"),
    ]

    def __init__(self, state: AppState, digest: Digest) -> None:
        super().__init__(state, "Feedback", wording.exhibits(digest))
        self._digest = digest
        self._finder: Finder | None = None
        self.listing: Listing[Message] = Listing("<<<>", spare=(3, 2))

    def below(self) -> ComposeResult:
        yield self.listing

    def on_mount(self) -> None:
        self._list("Latest messages", self._digest.latest)

    def _list(self, title: str, messages: Sequence[Message]) -> None:
        rows = [wording.message_row(message) for message in messages]
        self.listing.show((title, *wording.COLUMNS[1:]), messages, rows, 0)

    async def _find(self, phrase: str) -> None:
        finder = self._finder = self._finder or await self.state.slow("Finding", feedback.finder)
        if found := await self.state.slow("Finding", lambda _, __: finder(phrase, _FOUND)):
            self._list(f"Like “{phrase[:30]}”", found)
        else:
            self.state.notify("No message is like that.")

    @on(Listing.RowSelected)
    def _selected(self) -> None:
        self._read()

    @flow
    async def _read(self) -> None:
        if message := self.listing.current:
            text, *about = wording.message_row(message)
            title = " · ".join(filter(None, about))
            if await self.state.ask(Question(title, [text], ("Find similar", "Close"))) == 0:
                await self._find(message.text)

    @flow
    async def action_find(self) -> None:
        phrase = Entry("phrase", "Like", hint="A word or a sentence, such as “arrived broken”.")
        if given := await self.state.fill_in("Find similar", [phrase], "Find"):
            await self._find(given["phrase"])

    @flow
    async def action_export(self) -> None:
        await save_file(
            self.state,
            "Export the feedback",
            "feedback",
            lambda target, _: feedback.export_feedback(self.state.workspace, target),
        )
