"""Who would take an offer on a product, brand or category."""

from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType

from planner.common import entry
from planner.domain.goods import Goods, GoodsKind
from planner.ui.kit.dialogs import SavingDialog
from planner.ui.kit.fields import Choice, Entry
from planner.ui.kit.flows import flow
from planner.ui.shared.page import Page
from planner.ui.shared.saving import save_file
from planner.ui.shared.state import AppState
from planner.workflows import offers
from planner.workflows.insights import product_offers

if TYPE_CHECKING:
    from planner.workflows.insights.product_offers import Found


class TakersScreen(Page):
    HELP = """
    **Takes it** is the chance of using an offer on these goods, if it does as your past offers did.
    **Buys anyway** is the chance of buying them with no offer.

    To act on this, add an offer that is on these goods, under Offers, and plan a campaign with it.
    The plan leaves out those on whom the discount would be wasted.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "export", "Export", tooltip="Save every customer's chances as a table"),
    ]

    def __init__(self, state: AppState, found: "Found") -> None:
        heading = f"An offer on {found.takers.goods.name}"
        super().__init__(state, heading, found.exhibits(state.shop.money))
        self._found = found

    @flow
    async def action_export(self) -> None:
        await save_file(
            self.state,
            "Export the takers",
            f"takers {self._found.takers.goods.name}",
            lambda target, _: product_offers.export_takers(
                self.state.workspace, self._found, target
            ),
        )


async def open_page(state: AppState) -> None:
    if goods := await _pick(state):
        found = await state.slow(
            "Finding who would take it",
            lambda workspace, progress: product_offers.find_takers(
                workspace, goods, state.scoring.days, state.scoring.as_of, progress
            ),
        )
        await state.app.push_screen(TakersScreen(state, found))


async def _pick(state: AppState) -> Goods | None:
    best = await state.slow(
        "Reading the products", lambda workspace, _: offers.best_sellers(workspace)
    )
    picked: list[Goods] = []

    async def check(kind: GoodsKind, name: str) -> None:
        picked.append(await state.call(offers.get_goods, Goods(kind, name)))

    fields = [
        Choice("kind", "An offer on", [(f"a {goods.kind}", goods.kind) for goods in best]),
        Entry("name", "Its name", entry.detail, hint="As in your orders. Type a part to see some."),
    ]
    preface = f"Your best sellers: {', '.join(map(str, best))}."
    await state.ask(SavingDialog("Product offers", fields, check, "Show", preface))
    return picked[-1] if picked else None
