"""A page of findings, which can also be saved as a row per customer."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from planner.exporting.files import Exported, Target
from planner.exporting.report import Paper
from planner.reports.exhibits import Exhibit
from planner.ui.kit.flows import flow
from planner.ui.shared.result_screen import ResultScreen
from planner.ui.shared.saving import save_file
from planner.ui.shared.state import AppState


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
