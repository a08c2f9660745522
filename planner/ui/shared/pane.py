"""A tab of the main screen."""

from typing import ClassVar

from textual.containers import Vertical

from planner.ui.shared.state import AppState


class Pane(Vertical):
    DEFAULT_CSS = """
    Pane {
        padding: 0 1;
        & > Listing { margin-top: 1; }
        .empty { padding: 1 1; color: $text-muted; }
    }
    """
    LABEL: ClassVar[str]

    def __init__(self, state: AppState) -> None:
        super().__init__(id=self.LABEL.lower())
        self.state = state

    def on_mount(self) -> None:
        self.state.changed.subscribe(self, lambda _: self.show())
        self.show()

    def show(self) -> None:
        """Bring the pane up to date with the state."""
        raise NotImplementedError

    def take_focus(self) -> None:
        """Put the focus where the pane's keys work."""
        raise NotImplementedError
