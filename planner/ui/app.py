"""The app."""

import gc
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import ModalScreen, Screen

from planner.common import shop_style
from planner.common.options import name_by_labels
from planner.common.wrapping import keep_figures_whole
from planner.ui import theme
from planner.ui.kit.flows import flow
from planner.ui.no_colour import NO_COLOUR
from planner.ui.shared.state import AppState
from planner.ui.shell import Shell
from planner.workflows.workspace.opening import Workspace
from planner.workflows.workspace.preferences import prefer_light, prefers_light


class PlannerApp(App[None]):
    TITLE = "Campaign Planner"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Help", tooltip="Explain this screen and its keys"),
        Binding("ctrl+p", "command_palette", "Find", priority=True, tooltip="Find any command"),
        # With priority, or letters typed quickly after a Tab would land in the field before it.
        Binding("tab", "focus_next", show=False, priority=True),
        Binding("shift+tab", "focus_previous", show=False, priority=True),
        Binding("ctrl+t", "swap_theme", show=False, tooltip="Switch between dark and light"),
    ]

    def __init__(self, workspace: Workspace, own_path: Path | None = None) -> None:
        """`own_path` is the user's own workspace, to go back to from the demo."""
        super().__init__()
        self.state = AppState(self, workspace, own_path)
        self.register_theme(theme.DARK)
        self.register_theme(theme.LIGHT)
        self.theme = (theme.LIGHT if prefers_light() and not self.no_color else theme.DARK).name

    def on_load(self) -> None:
        shop_style.source.set(lambda: self.state.shop.style)
        name_by_labels()
        keep_figures_whole()

    def on_ready(self) -> None:
        """From here on, many short searches for garbage serve keys better than a few long ones."""
        gc.set_threshold(3_000, 5, 200)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [NO_COLOUR] if self.no_color else super().get_line_filters()

    def get_default_screen(self) -> Screen[None]:
        return Shell(self.state)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from planner.ui import commands  # With Markdown, which the first screen does not need.

        return commands.palette(self, screen)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "swap_theme":
            return not self.no_color
        return action != "command_palette" or not isinstance(self.screen, ModalScreen)

    def action_help(self) -> None:
        from planner.ui import commands

        self.push_screen(commands.help_for(self, self.screen))

    def action_swap_theme(self) -> None:
        self.theme = (theme.LIGHT if self.current_theme.dark else theme.DARK).name
        prefer_light(not self.current_theme.dark)

    async def action_quit(self) -> None:
        self._quit()

    @flow
    async def _quit(self) -> None:
        from planner.ui.campaigns.workbench import Workbench

        benches = [screen for screen in self.screen_stack if isinstance(screen, Workbench)]
        if not benches or await benches[0].may_leave():
            self.exit()
