"""The saved audiences, with the selected one's funnel."""

from collections.abc import Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from planner.common.errors import InputError
from planner.domain.audience import SavedAudience
from planner.ui.audiences import actions, shop_wide
from planner.ui.kit.exhibits import PAGE_KEYS, Exhibits
from planner.ui.kit.flows import flow, loader
from planner.ui.kit.listing import Listing
from planner.ui.shared.pane import Pane
from planner.workflows.audiences import audiences, funnel
from planner.workflows.audiences.audiences import ALIGNMENT, COLUMNS, audience_row, ready_made

_EVERYBODY = SavedAudience("")


class AudiencesPane(Pane):
    LABEL = "Audiences"
    HELP = """
    An **audience** is whom a campaign may choose from: those who pass all of its filters and are
    not on its **exclusion file**. Choose it on a campaign's workbench. To change a **ready-made**
    one, copy it.

    **Rules** hold for every campaign: days of rest after a contact, and a cap on contacts. Those
    whom a running campaign holds out are left alone too, or its result would be spoilt.

    **Proofs** are your own addresses. They go on every list, and into no statistic.
    """
    DEFAULT_CSS = """
    AudiencesPane Listing { height: auto; max-height: 30%; }
    AudiencesPane Exhibits { border-top: solid $panel; height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New", tooltip="Add an audience"),
        Binding("e", "edit", "Edit", tooltip="Change the selected audience"),
        Binding("x", "exclude", "Exclude", tooltip="Leave out the people in a file"),
        Binding("r", "rules", "Rules", tooltip="Set the rest period and the cap on contacts"),
        Binding("p", "proofs", "Proofs", tooltip="Add or delete your own proof addresses"),
        Binding("c", "copy", show=False, tooltip="Copy the selected audience"),
        Binding("d,delete", "delete", show=False, tooltip="Delete the selected audience"),
        *PAGE_KEYS,
    ]
    _wanted = ""
    """The audience to select once it is listed."""
    _saved: Sequence[SavedAudience] = ()
    _described: SavedAudience | None = None

    def compose(self) -> ComposeResult:
        self.listing: Listing[SavedAudience] = Listing(ALIGNMENT, spare=(2,))
        yield self.listing
        yield Exhibits()

    def take_focus(self) -> None:
        self.listing.focus()

    @property
    def saved(self) -> SavedAudience | None:
        """The selected audience, if it is the user's own."""
        return self.listing.current if self.listing.current in self._saved else None

    @loader
    async def show(self) -> None:
        self._saved = await self.state.call(audiences.list_audiences)
        ready = ready_made(self._saved)
        listed = [_EVERYBODY, *self._saved, *ready]
        names, wanted = [audience.name for audience in listed], self._wanted
        place = names.index(wanted) if wanted and wanted in names else None
        self._wanted, self._described = "", None
        self.listing.show(
            COLUMNS, listed, [audience_row(one, one in ready) for one in listed], place
        )
        self._follow_cursor()

    @on(Listing.RowHighlighted)
    def _follow_cursor(self) -> None:
        # Refilling the list highlights a row again, and a large shop's funnel takes seconds.
        if self.listing.current and self.listing.current != self._described:
            self._described = self.listing.current
            self._describe(self._described.name)
            self.refresh_bindings()

    @loader
    async def _describe(self, name: str) -> None:
        page, as_of = self.query_one(Exhibits), self.state.scoring.as_of
        page.say("Counting…")
        try:
            found = await self.state.call(lambda shop: funnel.funnel(shop, name, as_of))
        except InputError as error:  # Moving down the list must not open a dialog.
            page.say(str(error))
        else:
            page.show(funnel.exhibits(found), self.state.shop.money)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "copy":
            return self.listing.current not in (None, _EVERYBODY)
        return action not in ("edit", "exclude", "delete") or self.saved is not None

    def action_turn(self, pages: int) -> None:
        self.query_one(Exhibits).turn(pages)

    async def _reload(self, select: str = "") -> None:
        self._wanted = select
        await self.state.reload()

    @flow
    async def action_new(self) -> None:
        await self._reload(await actions.edit(self.state, _EVERYBODY))

    @on(Listing.RowSelected)
    def _selected(self) -> None:
        self.action_edit()

    @flow
    async def action_edit(self) -> None:
        if audience := self.saved:
            await self._reload(await actions.edit(self.state, audience))

    @flow
    async def action_copy(self) -> None:
        if audience := self.listing.current:
            await self._reload(await actions.copy(self.state, audience))

    @flow
    async def action_exclude(self) -> None:
        if audience := self.saved:
            await actions.exclude(self.state, audience)
            await self._reload()

    @flow
    async def action_delete(self) -> None:
        audience = self.saved
        if audience and await self.state.confirm("Delete the audience?", [audience.name], "Delete"):
            await self.state.call(audiences.delete_audience, audience.name)
            await self._reload()

    @flow
    async def action_rules(self) -> None:
        await shop_wide.set_rules(self.state)
        await self._reload()

    @flow
    async def action_proofs(self) -> None:
        await shop_wide.keep_proofs(self.state)
        await self._reload()
