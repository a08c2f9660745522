"""Exhibits that fill the screen, and can be saved as a PDF or as a row for each customer."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner.common.figures import Money
from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.reports.exhibits import Exhibit
from planner.ui.kit.exhibits import PAGE_KEYS, Exhibits
from planner.ui.kit.flows import flow
from planner.ui.shared.saving import save_file, save_pdf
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


class ResultScreen(Page):
    HELP = """
    An **interval** holds the true difference 19 times in 20. Where it spans zero, the data cannot
    tell whether there is one.

    A difference is only an **effect** if the groups were alike in all else, as they are when drawn
    at random.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "report", "PDF", tooltip="Save the result as a PDF"),
    ]

    def __init__(
        self,
        state: AppState,
        heading: str,
        exhibits: Sequence[Exhibit],
        write: Callable[[Target, Paper], Sequence[str]],
        money: Money | None = None,
    ) -> None:
        """`write` saves the PDF, and returns notices."""
        super().__init__(state, heading, exhibits, money)
        self._write = write

    @flow
    async def action_report(self) -> None:
        await save_pdf(
            self.state, self.heading, lambda target, paper, _: self._write(target, paper)
        )


class FindingsScreen(ResultScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "export", "Export", tooltip="Save a row for each customer"),
    ]

    def __init__(
        self,
        state: AppState,
        heading: str,
        exhibits: Sequence[Exhibit],
        write: Callable[[Target, Paper], Sequence[str]],
        export: Callable[[Target], Exported],
    ) -> None:
        super().__init__(state, heading, exhibits, write)
        self._export = export

    @flow
    async def action_export(self) -> None:
        await save_file(
            self.state, "Export the customers", self.heading, lambda target, _: self._export(target)
        )
