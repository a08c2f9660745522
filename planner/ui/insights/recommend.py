"""What each customer may buy next, and who is like whom."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from planner.common import entry
from planner.common.progress import Progress, part
from planner.insights.recommend.request import (
    USUAL_TOP,
    LookalikeRequest,
    require_top,
)
from planner.insights.recommend.results import Lookalikes
from planner.reports.exhibits import Exhibit
from planner.ui.kit.declared import fields_for, given_in
from planner.ui.kit.dialogs import FormDialog
from planner.ui.kit.fields import Entry
from planner.ui.kit.flows import flow
from planner.ui.shared.page import Page
from planner.ui.shared.saving import save_file
from planner.ui.shared.state import AppState
from planner.workflows.insights import lookalikes, recommend
from planner.workflows.workspace.opening import Workspace

if TYPE_CHECKING:
    from planner.workflows.insights.recommend import Recommender


async def open_page(state: AppState) -> None:
    def work(workspace: Workspace, progress: Progress) -> tuple["Recommender", list[Exhibit]]:
        recommender = recommend.learn(workspace, state.scoring.as_of, part(progress, 0, 0.8))
        return recommender, recommend.summarise(recommender, part(progress, 0.8, 1))

    recommender, exhibits = await state.slow("Working out recommendations", work)
    await state.app.push_screen(RecommendationsScreen(state, exhibits, recommender))


class _Page(Page):
    HELP = """
    A **recommendation** is a product that the customer has never ordered. It says what they are
    likeliest to buy, not that mentioning it will make them. To print it on a mailing, fill in
    "Recommend" when you export a campaign's list.

    **Look-alikes** buy the same products as a customer, an audience or a segment. Tag them, and an
    audience can filter on the tag.
    """


class RecommendationsScreen(_Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "customer", "Customer", tooltip="One customer's products, with reasons"),
        Binding("l", "lookalikes", "Look-alikes", tooltip="Find who buys like whom"),
        Binding("x", "export", "Export", tooltip="Write every customer's products to a file"),
    ]

    def __init__(
        self, state: AppState, exhibits: Sequence[Exhibit], recommender: "Recommender"
    ) -> None:
        super().__init__(state, "Recommendations", exhibits)
        self._recommender = recommender

    @flow
    async def action_customer(self) -> None:
        who = Entry("who", "Customer", hint="Their id or e-mail address.")
        if typed := await self.state.fill_in("Whose products?", [who], "Show"):
            look_up = recommend.for_customer
            exhibits = await self.state.call(look_up, self._recommender, typed["who"])
            await self.app.push_screen(_Page(self.state, "Next products", exhibits))

    @flow
    async def action_lookalikes(self) -> None:
        fields = fields_for(LookalikeRequest, None)
        if asked := await self.state.ask(FormDialog("Find look-alikes", fields, _asked, "Find")):
            found = await self.state.slow(
                "Finding look-alikes",
                lambda workspace, progress: lookalikes.find(workspace, asked, progress),
            )
            await self.app.push_screen(LookalikesScreen(self.state, found))

    @flow
    async def action_export(self) -> None:
        top = Entry("top", "Products", _products, str(USUAL_TOP), hint="For each customer.")
        state = self.state
        await save_file(
            state,
            "Export recommendations",
            "recommendations",
            lambda target, progress, top: recommend.export(
                state.workspace, target, top, state.scoring.as_of, progress
            ),
            [top],
        )


class LookalikesScreen(_Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "tag", "Tag", tooltip="Tag them, so that an audience can filter on it"),
        Binding("x", "export", "Export", tooltip="Write them to a file"),
    ]

    def __init__(self, state: AppState, found: Lookalikes) -> None:
        super().__init__(state, "Look-alikes", lookalikes.exhibits(found))
        self._found = found

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._found.people) or action not in ("tag", "export")

    @flow
    async def action_tag(self) -> None:
        tag = Entry("tag", "Tag", entry.tag, hint="An audience can then filter on it.")
        if typed := await self.state.fill_in("Tag the look-alikes", [tag], "Tag"):
            said = await self.state.call(lookalikes.tag, self._found, typed["tag"])
            await self.state.reload()
            await self.state.tell("Tagged", said)

    @flow
    async def action_export(self) -> None:
        await save_file(
            self.state,
            "Export look-alikes",
            "look-alikes",
            lambda target, _: lookalikes.export(self.state.workspace, self._found, target),
        )


def _products(text: str) -> int:
    return require_top(entry.whole_number(text))


def _asked(**values: object) -> LookalikeRequest:
    return LookalikeRequest(**given_in(LookalikeRequest, values))
