"""A result that fills the screen, and can be saved as a PDF."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Footer

from planner.common.exhibits import Exhibit
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.ui.desk import Desk
from planner.ui.kit.exhibits import Exhibits
from planner.ui.kit.flows import flow
from planner.ui.saving import save_pdf
from planner.ui.top_bar import TopBar


class ResultScreen(Screen[None]):
    HELP = """
    An **interval** holds the true difference 19 times in 20. Where it spans zero, the data cannot
    tell whether there is one.

    A difference is only an **effect** if the groups were alike in all else, as they are when drawn
    at random.
    """
    DEFAULT_CSS = "ResultScreen Exhibits { margin: 1 0 0 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Back", tooltip="Close the result"),
        Binding("p", "report", "PDF", tooltip="Save the result as a PDF"),
    ]

    def __init__(
        self,
        desk: Desk,
        heading: str,
        exhibits: Sequence[Exhibit],
        write: Callable[[Target, Paper], Sequence[str]],
    ) -> None:
        """`write` saves the PDF, and returns notices."""
        super().__init__()
        self.desk, self.heading, self._write = desk, heading, write
        self.page = Exhibits(exhibits, desk.shop.money)

    def compose(self) -> ComposeResult:
        yield TopBar(self.heading)
        yield self.page
        yield Footer(compact=True, show_command_palette=False)

    @flow
    async def action_report(self) -> None:
        await save_pdf(self.desk, self.heading, lambda target, paper, _: self._write(target, paper))
