"""Who would take an offer on a product, brand or category."""

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner import workflows
from planner.common import entry
from planner.common.goods import Goods, Kind
from planner.exporting.files import TABLES
from planner.ui.desk import Desk
from planner.ui.kit.dialogs import SavingDialog
from planner.ui.kit.exhibits import Exhibits
from planner.ui.kit.fields import Choice, Entry
from planner.ui.kit.flows import flow
from planner.ui.saving import announce, ask_target
from planner.ui.top_bar import TopBar

if TYPE_CHECKING:
    from planner.workflows.product_offers import Found


class TakersScreen(Screen[None]):
    HELP = """
    **Takes it** is the chance of using an offer on these goods, if it does as your past offers did.
    **Buys anyway** is the chance of buying them with no offer.

    To act on this, add an offer that is on these goods, under Offers, and plan a campaign with it.
    The plan leaves out those on whom the discount would be wasted.
    """
    DEFAULT_CSS = "TakersScreen Exhibits { margin: 1 0 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", tooltip="Close the page"),
        Binding("x", "export", "Export", tooltip="Save every customer's chances as a table"),
    ]

    def __init__(self, desk: Desk, found: "Found") -> None:
        super().__init__()
        self.desk, self._found = desk, found

    def compose(self) -> ComposeResult:
        money = self.desk.shop.money
        yield TopBar(f"An offer on {self._found.takers.goods.name}")
        yield Exhibits(self._found.exhibits(money), money)
        yield Footer(compact=True, show_command_palette=False)

    @flow
    async def action_export(self) -> None:
        name = f"takers {self._found.takers.goods.name}"
        if answer := await ask_target(self.desk, "Export the takers", name, TABLES):
            exported = await self.desk.slow(
                "Writing the file",
                lambda *_: workflows.product_offers.export_takers(self._found, answer[0]),
            )
            await announce(self.desk, exported)


async def open_page(desk: Desk) -> None:
    if goods := await _pick(desk):
        found = await desk.slow(
            "Finding who would take it",
            lambda workspace, progress: workflows.product_offers.find_takers(
                workspace, goods, desk.scoring.days, desk.scoring.as_of, progress
            ),
        )
        await desk.app.push_screen(TakersScreen(desk, found))


async def _pick(desk: Desk) -> Goods | None:
    best = await desk.slow(
        "Reading the products", lambda workspace, _: workflows.offers.best_sellers(workspace)
    )
    picked: list[Goods] = []

    async def check(kind: Kind, name: str) -> None:
        picked.append(await desk.call(workflows.offers.get_goods, Goods(kind, name)))

    fields = [
        Choice("kind", "An offer on", [(f"a {goods.kind}", goods.kind) for goods in best]),
        Entry("name", "Called", entry.detail, hint="As in your orders; part of it gets hints."),
    ]
    preface = f"Your best sellers: {', '.join(map(str, best))}."
    await desk.ask(SavingDialog("Product offers", fields, check, "Show", preface))
    return picked[-1] if picked else None
