"""The ways of knowing the customers, each explained in a sentence."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from planner.ui.desk import Desk
from planner.ui.kit.flows import flow
from planner.ui.kit.text import HEADING, lines, plain
from planner.ui.pane import Pane

_PAGES = {
    "segments": ("s", "Segments", "Tiers, groups and retention, and who is valuable and slipping."),
    "trips": ("t", "Trips", "The kinds of basket that people buy, and each one's usual kind."),
    "product_offers": ("p", "Product offers", "Who would take an offer on a product, and stay."),
    "recommendations": ("r", "Recommendations", "What each may buy next, and who is like whom."),
    "feedback": ("f", "Feedback", "What customers write: the mood, and the main complaints."),
}
"""Each is a module here with a function `open_page`."""


class InsightsPane(Pane):
    LABEL = "Insights"
    HELP = """
    Each page ends in a campaign: as a filter for an **audience**, as a better score for an offer,
    or as a column on the list that you send.

    The audiences "Valuable and slipping", "Unhappy" and "No fresh complaint" are ready to choose on
    a campaign's workbench.
    """
    DEFAULT_CSS = "InsightsPane OptionList { margin: 1; height: 1fr; background: transparent; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"open('{page}')", title, show=False, tooltip=f"{title}: {about.lower()}")
        for page, (key, title, about) in _PAGES.items()
    ]

    def compose(self) -> ComposeResult:
        pages = (lines([plain(title, HEADING), about, ""]) for _, title, about in _PAGES.values())
        yield OptionList(*pages, compact=True)

    def show(self) -> None:
        """The pages work their figures out when they are opened."""

    def take_focus(self) -> None:
        self.query_one(OptionList).focus()

    @on(OptionList.OptionSelected)
    def _selected(self, event: OptionList.OptionSelected) -> None:
        self.action_open(list(_PAGES)[event.option_index])

    @flow
    async def action_open(self, page: str) -> None:
        open_page: Callable[[Desk], Awaitable[None]]
        open_page = import_module(f"{__package__}.{page}").open_page
        await open_page(self.desk)
