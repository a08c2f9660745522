"""The mood, the main complaints, and the messages themselves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner import workflows
from planner.exporting.files import TABLES
from planner.insight.feedback import wording
from planner.insight.feedback.results import Digest, Message
from planner.ui.desk import Desk
from planner.ui.kit.dialogs import Question
from planner.ui.kit.exhibits import Exhibits
from planner.ui.kit.fields import Entry
from planner.ui.kit.flows import flow
from planner.ui.kit.listing import Listing
from planner.ui.saving import announce, ask_target
from planner.ui.top_bar import TopBar

if TYPE_CHECKING:
    from planner.workflows.feedback import Finder

_FOUND = 50


async def open_page(desk: Desk) -> None:
    digest = await desk.slow(
        "Feedback", lambda workspace, progress: workflows.feedback.digest(workspace, progress)
    )
    if digest.latest:
        await desk.app.push_screen(FeedbackScreen(desk, digest))
    else:
        await desk.tell("Feedback", wording.NOTHING)


class FeedbackScreen(Screen[None]):
    HELP = """
    A message's **mood** comes from its stars, or else from a bundled model that reads English.

    A customer's **satisfaction** follows their messages, the newest counting most. It can be
    used as an audience filter.

    Below are the latest messages. Press Enter to read one and find those that are like it.
    """
    DEFAULT_CSS = """
    FeedbackScreen Exhibits { margin: 1 0 0 1; height: 1fr; }
    FeedbackScreen Listing { margin: 0 1; height: 35%; border-top: solid $panel; }
    """
    AUTO_FOCUS = "Listing"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", tooltip="Close the feedback"),
        Binding("slash", "find", "Find similar", tooltip="Find the messages most like a phrase"),
        Binding("x", "export", "Export", tooltip="Save every message, with its mood"),
        Binding("pagedown", "turn(1)", "More", priority=True),
        Binding("pageup", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, desk: Desk, digest: Digest) -> None:
        super().__init__()
        self.desk, self._digest = desk, digest
        self._finder: Finder | None = None
        self.listing: Listing[Message] = Listing("<<<>", spare=(3, 2))

    def compose(self) -> ComposeResult:
        yield TopBar("Feedback")
        yield Exhibits(wording.exhibits(self._digest))
        yield self.listing
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._list("Latest messages", self._digest.latest)

    def _list(self, title: str, messages: Sequence[Message]) -> None:
        rows = [wording.message_row(message) for message in messages]
        self.listing.show((title, *wording.COLUMNS[1:]), messages, rows, 0)

    async def _find(self, phrase: str) -> None:
        finder = self._finder = self._finder or await self.desk.slow(
            "Finding", workflows.feedback.finder
        )
        if found := await self.desk.slow("Finding", lambda _, __: finder(phrase, _FOUND)):
            self._list(f"Like “{phrase[:30]}”", found)
        else:
            self.desk.notify("No message is like that.")

    @on(Listing.RowSelected)
    def _selected(self) -> None:
        self._read()

    @flow
    async def _read(self) -> None:
        if message := self.listing.current:
            text, *about = wording.message_row(message)
            title = " · ".join(filter(None, about))
            if await self.desk.ask(Question(title, [text], ("Find similar", "Close"))) == 0:
                await self._find(message.text)

    @flow
    async def action_find(self) -> None:
        phrase = Entry("phrase", "Like", hint="A word or a sentence, such as “arrived broken”.")
        if given := await self.desk.fill_in("Find similar", [phrase], "Find"):
            await self._find(given["phrase"])

    @flow
    async def action_export(self) -> None:
        if answer := await ask_target(self.desk, "Export the feedback", "feedback", TABLES):
            exported = await self.desk.call(workflows.feedback.export_feedback, answer[0])
            await announce(self.desk, exported)

    def action_turn(self, pages: int) -> None:
        self.query_one(Exhibits).turn(pages)
