"""The back-of-envelope calculator."""

from collections.abc import Iterable

from textual.widget import Widget

from planner.common.errors import InputError
from planner.common.figures import Money
from planner.planning.whatif import Envelope, what_if
from planner.reports.campaigns.whatif import lines
from planner.ui.kit.blocks import Prose, Tiles
from planner.ui.kit.declared import fields_for
from planner.ui.kit.dialogs import Popup
from planner.ui.kit.form import Form

_EXAMPLE = Envelope(10_000, 0.85, 0.02, 50, top=0.25, lift_multiple=2)


class WhatIfDialog(Popup[None]):
    DEFAULT_CSS = "WhatIfDialog Prose { color: $text-muted; margin-top: 1; }"

    def __init__(self, money: Money) -> None:
        super().__init__("What if", ("Close",))
        self._money = money

    def body(self) -> Iterable[Widget]:
        yield Form(fields_for(Envelope, _EXAMPLE))
        yield Tiles()
        yield Prose("This credits the campaign with every response. A plan counts only extra ones.")

    def on_form_changed(self) -> None:
        form, tiles = self.query_one(Form), self.query_one(Tiles)
        try:
            result = what_if(Envelope(**form.values()))
        except InputError as error:
            form.complain(error)
            tiles.show((label, "–", "") for label, _, _ in tiles.tiles)
        else:
            tiles.show((label, value, "") for label, value in lines(result, self._money))
