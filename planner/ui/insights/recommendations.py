"""What each customer may buy next, and who is like whom."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner import workflows
from planner.common import entry
from planner.common.exhibits import Exhibit
from planner.common.progress import Progress, part
from planner.exporting.files import TABLES
from planner.insight.recommend.limits import (
    MOST_LOOKALIKES,
    USUAL_LOOKALIKES,
    USUAL_TOP,
    require_top,
)
from planner.insight.recommend.results import Lookalikes
from planner.ui.desk import Desk
from planner.ui.kit.exhibits import Exhibits
from planner.ui.kit.fields import Choice, Entry
from planner.ui.kit.flows import flow
from planner.ui.saving import announce, ask_target
from planner.ui.top_bar import TopBar
from planner.workflows.opening import Workspace

if TYPE_CHECKING:
    from planner.workflows.recommend import Recommender

_EXAMPLES = [("A customer", "customer"), ("An audience", "audience"), ("A segment", "segment")]


async def open_page(desk: Desk) -> None:
    def work(workspace: Workspace, progress: Progress) -> tuple["Recommender", list[Exhibit]]:
        recommender = workflows.recommend.learn(workspace, progress=part(progress, 0, 0.8))
        return recommender, workflows.recommend.summarise(recommender, part(progress, 0.8, 1))

    recommender, exhibits = await desk.slow("Working out recommendations", work)
    await desk.app.push_screen(RecommendationsScreen(desk, exhibits, recommender))


class _Page(Screen[None]):
    HELP = """
    A **recommendation** is a product that the customer has never ordered. It says what they are
    likeliest to buy, not that mentioning it will make them. To print it on a mailing, fill in
    "Recommend" when you export a campaign's list.

    **Look-alikes** buy the same products as a customer, an audience or a segment. Tag them, and an
    audience can filter on the tag.
    """
    DEFAULT_CSS = "_Page Exhibits { margin: 1 0 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Back", tooltip="Close")]

    def __init__(self, desk: Desk, heading: str, exhibits: Sequence[Exhibit]) -> None:
        super().__init__()
        self.desk, self._heading, self._exhibits = desk, heading, exhibits

    def compose(self) -> ComposeResult:
        yield TopBar(self._heading)
        yield Exhibits(self._exhibits, self.desk.shop.money)
        yield Footer(compact=True, show_command_palette=False)


class RecommendationsScreen(_Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "customer", "Customer", tooltip="One customer's products, with reasons"),
        Binding("l", "lookalikes", "Look-alikes", tooltip="Find who buys like whom"),
        Binding("x", "export", "Export", tooltip="Write every customer's products to a file"),
    ]

    def __init__(self, desk: Desk, exhibits: Sequence[Exhibit], recommender: "Recommender") -> None:
        super().__init__(desk, "Recommendations", exhibits)
        self._recommender = recommender

    @flow
    async def action_customer(self) -> None:
        who = Entry("who", "Customer", hint="Their id or e-mail address.")
        if typed := await self.desk.fill_in("Whose products?", [who], "Show"):
            look_up = workflows.recommend.for_customer
            exhibits = await self.desk.call(look_up, self._recommender, typed["who"])
            await self.app.push_screen(_Page(self.desk, "Next products", exhibits))

    @flow
    async def action_lookalikes(self) -> None:
        fields = [
            Choice("kind", "Like", _EXAMPLES),
            Entry("which", "Which", hint="An id, an audience's name, or a segment such as gold."),
            Entry("top", "How many", _people, str(USUAL_LOOKALIKES)),
        ]
        if typed := await self.desk.fill_in("Find look-alikes", fields, "Find"):
            found = await self.desk.slow(
                "Finding look-alikes",
                lambda workspace, progress: workflows.lookalikes.find(
                    workspace,
                    top=typed["top"],
                    progress=progress,
                    **{typed["kind"]: typed["which"]},
                ),
            )
            await self.app.push_screen(LookalikesScreen(self.desk, found))

    @flow
    async def action_export(self) -> None:
        top = Entry("top", "Products", _products, str(USUAL_TOP), hint="For each customer.")
        title = "Export recommendations"
        if answer := await ask_target(self.desk, title, "recommendations", TABLES, [top]):
            target, typed = answer
            exported = await self.desk.slow(
                "Exporting",
                lambda workspace, progress: workflows.recommend.export(
                    workspace, target, typed["top"], progress=progress
                ),
            )
            await announce(self.desk, exported)


class LookalikesScreen(_Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "tag", "Tag", tooltip="Tag them, so that an audience can filter on it"),
        Binding("x", "export", "Export", tooltip="Write them to a file"),
    ]

    def __init__(self, desk: Desk, found: Lookalikes) -> None:
        super().__init__(desk, "Look-alikes", workflows.lookalikes.exhibits(found))
        self._found = found

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._found.people) or action not in ("tag", "export")

    @flow
    async def action_tag(self) -> None:
        tag = Entry("tag", "Tag", entry.tag, hint="An audience can then filter on it.")
        if typed := await self.desk.fill_in("Tag the look-alikes", [tag], "Tag"):
            said = await self.desk.call(workflows.lookalikes.tag, self._found, typed["tag"])
            await self.desk.reload()
            await self.desk.tell("Tagged", said)

    @flow
    async def action_export(self) -> None:
        if answer := await ask_target(self.desk, "Export look-alikes", "look-alikes", TABLES):
            exported = await self.desk.slow(
                "Exporting", lambda *_: workflows.lookalikes.export(self._found, answer[0])
            )
            await announce(self.desk, exported)


def _products(text: str) -> int:
    return require_top(entry.whole_number(text))


def _people(text: str) -> int:
    return require_top(entry.whole_number(text), MOST_LOOKALIKES, "look-alikes")
