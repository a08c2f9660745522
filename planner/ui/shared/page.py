"""Exhibits that fill the screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner.common.figures import Money
from planner.reports.exhibits import Exhibit
from planner.ui.kit.exhibits import PAGE_KEYS, Exhibits
from planner.ui.shared.state import AppState
from planner.ui.shared.top_bar import TopBar


class Page(Screen[None]):
    DEFAULT_CSS = "Page Exhibits { margin: 1 0 0 1; height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", tooltip="Close the page"),
        *PAGE_KEYS,
    ]

    def __init__(
        self, state: AppState, heading: str, exhibits: Sequence[Exhibit], money: Money | None = None
    ) -> None:
        """Amounts are in the shop's money, unless other `money` is given."""
        super().__init__()
        self.state, self.heading = state, heading
        self.page = Exhibits(exhibits, money or state.shop.money)

    def compose(self) -> ComposeResult:
        yield TopBar(self.heading)
        yield self.page
        yield from self.below()
        yield Footer(compact=True, show_command_palette=False)

    def below(self) -> ComposeResult:
        yield from ()

    def action_turn(self, pages: int) -> None:
        self.page.turn(pages)
