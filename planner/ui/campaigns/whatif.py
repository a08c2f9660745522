"""The back-of-envelope calculator."""

from collections.abc import Iterable

from textual.widget import Widget

from planner.common import entry
from planner.common.errors import InputError
from planner.common.figures import Money, typed
from planner.planning.whatif import what_if
from planner.ui.kit.blocks import Prose, Tiles
from planner.ui.kit.dialogs import Popup
from planner.ui.kit.fields import Entry, percent_entry
from planner.ui.kit.form import Form


def _fields() -> tuple[Entry, ...]:
    return (
        Entry("contacts", "Contacts", entry.whole_number, "10000", hint="How many people."),
        Entry("cost", "Cost each", entry.amount, typed(0.85), hint="The cost of one contact."),
        percent_entry("response", "Response", 0.02, hint="The share who respond."),
        Entry("profit", "Profit each", entry.amount, "50", hint="The profit from one response."),
        percent_entry(
            "top", "Top share", 0.25, blank="none", hint="The best share, to contact alone."
        ),
        Entry(
            "lift_multiple",
            "Their multiple",
            entry.number,
            "2",
            "none",
            hint="How many times as often the top share responds.",
        ),
    )


class WhatIfDialog(Popup[None]):
    DEFAULT_CSS = "WhatIfDialog Prose { color: $text-muted; margin-top: 1; }"

    def __init__(self, money: Money) -> None:
        super().__init__("What if", ("Close",))
        self._money = money

    def body(self) -> Iterable[Widget]:
        yield Form(_fields())
        yield Tiles()
        yield Prose("This credits the campaign with every response. A plan counts only extra ones.")

    def on_form_changed(self) -> None:
        form, tiles = self.query_one(Form), self.query_one(Tiles)
        try:
            result = what_if(**form.values())
        except InputError as error:
            form.complain(error)
            tiles.show((label, "–", "") for label, _, _ in tiles.tiles)
        else:
            tiles.show((label, value, "") for label, value in result.lines(self._money))
