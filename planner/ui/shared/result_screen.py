"""A result that fills the screen, and can be saved as a PDF."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from planner.common.figures import Money
from planner.exporting.files import Target
from planner.exporting.report import Paper
from planner.reports.exhibits import Exhibit
from planner.ui.kit.flows import flow
from planner.ui.shared.page import Page
from planner.ui.shared.saving import save_pdf
from planner.ui.shared.state import AppState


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
