"""The list of offers, and the form for one."""

from dataclasses import replace
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

import planner.workflows.listings as listings
from planner.domain.channel import Channel
from planner.domain.offer import Offer
from planner.ui.kit.blocks import Prose
from planner.ui.kit.dialogs import SavingDialog
from planner.ui.kit.flows import flow, loader
from planner.ui.kit.listing import Listing
from planner.ui.offers.form import offer_fields, offer_from
from planner.ui.shared.pane import Pane
from planner.ui.shared.state import Desk
from planner.workflows import offers

_NONE_YET = "No offers yet. Press n to add one, such as a postcard with 10% off."
_GUIDE = (
    "Lift is how much a contact raises the odds of ordering: by default 30%, and more with a "
    "discount. To compare offers, plan a campaign (4, then n) and tick them all."
)


class OffersPane(Pane):
    LABEL = "Offers"
    HELP = """
    An offer is what you send, what one contact costs, and what it gives away.

    **Lift** is how much a contact raises the odds of ordering. Leave it empty for a cautious
    default from published tests: +30% for a reminder, and more with a discount.

    Drafts follow a change to their offer. Launched campaigns keep it as it was.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New", tooltip="Add an offer"),
        Binding("e", "edit", "Edit", tooltip="Change the selected offer"),
        Binding("c", "copy", "Copy", tooltip="Start a new offer from the selected one"),
        Binding("d,delete", "delete", "Delete", tooltip="Delete the selected offer"),
    ]

    def compose(self) -> ComposeResult:
        self.listing: Listing[Offer] = Listing(listings.ALIGNMENT, spare=(5, 4))
        yield self.listing
        yield Prose(classes="empty")

    def take_focus(self) -> None:
        self.listing.focus()

    @loader
    async def show(self) -> None:
        saved = await self.desk.call(offers.list_offers)
        rows = [listings.offer_row(offer, self.desk.shop.money) for offer in saved]
        self.listing.show(listings.OFFER_COLUMNS, saved, rows)
        self.query_one(Prose).show(_GUIDE if saved else _NONE_YET)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action == "new" or self.listing.current is not None

    @flow
    async def action_new(self) -> None:
        await add_offer(self.desk)

    @on(Listing.RowSelected)
    def _selected(self) -> None:
        self.action_edit()

    @flow
    async def action_edit(self) -> None:
        if offer := self.listing.current:
            await _edit(self.desk, "Edit offer", offer, replaces=offer.name)

    @flow
    async def action_copy(self) -> None:
        if offer := self.listing.current:
            await _edit(self.desk, "New offer", replace(offer, name=f"{offer.name} (copy)"))

    @flow
    async def action_delete(self) -> None:
        offer = self.listing.current
        if offer and await self.desk.confirm("Delete the offer?", [offer.name], "Delete"):
            await self.desk.call(offers.delete_offer, offer.name)
            await self.desk.reload()


async def add_offer(desk: Desk) -> bool:
    return await _edit(desk, "New offer", Offer("", Channel.MAIL, cost=0))


async def _edit(desk: Desk, title: str, start: Offer, replaces: str = "") -> bool:
    async def save(**values: Any) -> Offer:
        offer = offer_from(values)
        if replaces:
            return await desk.call(offers.edit_offer, replaces, offer)
        return await desk.call(offers.add_offer, offer)

    saved = await desk.ask(SavingDialog(title, offer_fields(start), save))
    await desk.reload()
    return bool(saved)
