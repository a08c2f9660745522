"""A page of findings, which can also be saved as a row per customer."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from planner.common.exhibits import Exhibit
from planner.exporting.files import TABLES, Exported, Target
from planner.exporting.report import Paper
from planner.ui.desk import Desk
from planner.ui.kit.flows import flow
from planner.ui.result_screen import ResultScreen
from planner.ui.saving import announce, ask_target


class FindingsScreen(ResultScreen):
    HELP = """
    Each table says how its groups are made. To send to one of them, add an audience with an
    **Insight** filter, such as tier=gold or usual trip=Coffee.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("x", "export", "Export", tooltip="Save a row for each customer"),
    ]

    def __init__(
        self,
        desk: Desk,
        heading: str,
        exhibits: Sequence[Exhibit],
        write: Callable[[Target, Paper], Sequence[str]],
        export: Callable[[Target], Exported],
    ) -> None:
        super().__init__(desk, heading, exhibits, write)
        self._export = export

    @flow
    async def action_export(self) -> None:
        if answer := await ask_target(self.desk, "Export the customers", self.heading, TABLES):
            exported = await self.desk.slow("Writing the file", lambda *_: self._export(answer[0]))
            await announce(self.desk, exported)
