"""The shop at a glance, and the next step. As the first screen, it loads its dialogs late."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.widgets import Button

from planner.common import figures
from planner.common.figures import Money
from planner.reports.customers.outlook import outlook_sentence, track_record
from planner.reports.exhibits import Timeline
from planner.ui.kit.blocks import Heading, Points, Prose, Tiles
from planner.ui.kit.exhibits import Sketch
from planner.ui.kit.flows import flow
from planner.ui.shared.pane import Pane
from planner.workflows.workspace.next_step import Step, next_step
from planner.workflows.workspace.overview import Overview

_SALES = "Net sales by month"
_STEPS = {
    Step.IMPORT: ("Import a file", "import", "Bring in your orders."),
    Step.ADD_OFFER: ("Add an offer", "visit('offers', 'new')", "Say what you might send."),
    Step.PLAN: ("Plan a campaign", "visit('campaigns', 'new')", "See who is worth a contact."),
    Step.REVIEW: ("Open the draft", "visit('campaigns', 'latest')", "“{name}” is waiting."),
    Step.EXPORT: (
        "Export the list",
        "visit('campaigns', 'latest(\"export\")')",
        "“{name}” is ready to send, and runs until {end}.",
    ),
    Step.IMPORT_LATER: (
        "Import newer orders",
        "import",
        "“{name}” is measured by the orders up to {end}.",
    ),
    Step.MEASURE: (
        "See the result",
        "visit('campaigns', 'latest(\"measure\")')",
        "Did “{name}” pay?",
    ),
}


class HomePane(Pane):
    LABEL = "Home"
    HELP = """
    Your shop as the workspace knows it. **Net sales** are after discounts and refunds, without
    tax and shipping.

    The way through: **import** orders, add an **offer**, plan a **campaign**, launch it,
    export its list, and later **measure** it. The button always leads to the next step.

    The **outlook** is what your customers should do with no campaign at all. The **track record**
    says how the same forecast would have done on your own recent past.
    """
    DEFAULT_CSS = """
    HomePane {
        #welcome { width: 100%; height: 100%; align: center middle; }
        #welcome > * { width: 62; max-width: 100%; margin-bottom: 1; }
        #welcome .lead { text-style: bold; color: $text-primary; }
        #welcome Button { margin-right: 2; }
        #shop { padding-left: 1; }
        #shop Tiles, #next, #notices, Points { margin: 1 1 0 0; }
        #notices { color: $text-warning; }
        #next Prose { width: 1fr; padding-left: 2; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "screen.import", "Import", tooltip="Import a file of orders or customers"),
        Binding("u", "imports", "Undo", tooltip="List the imports, and undo the latest"),
        Binding("b", "back_up", "Back up", tooltip="Save a copy of the workspace"),
        Binding("r", "restore", show=False, tooltip="Restore a backup of the workspace"),
        Binding(
            "s",
            "describe",
            "Your shop",
            tooltip="Set the shop's name, currency, figures, dates, logo",
        ),
        Binding("w", "screen.what_if", "What if", tooltip="A back-of-envelope calculator"),
    ]

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="welcome"):
            yield Prose("Whom to contact, with which offer, and what it will earn.", classes="lead")
            yield Prose(
                "Start with your orders, as Shopify, WooCommerce, Square, PayPal and others export "
                "them, or any spreadsheet with a customer, a date and an amount on each row. "
                "Nothing leaves this computer."
            )
            with HorizontalGroup():
                yield Button("Import a file", "primary", id="start", action="screen.import")
                yield Button("Try the demo", action="screen.demo")
        with VerticalScroll(id="shop", can_focus=False):
            yield Tiles()
            yield Prose(id="notices")
            with HorizontalGroup(id="next"):
                yield Button("Next", "primary", id="step", compact=True)
                yield Prose(id="advice")
            yield Heading(_SALES, id="months")
            yield Sketch(Timeline(_SALES, ()), Money(), tall=15)
            yield Points("Outlook", id="outlook")
            yield Points("Track record", id="record")

    def show(self) -> None:
        shop, scores = self.state.shop, self.state.scores
        empty = not (shop.totals.customers or shop.totals.orders)
        welcome = self.query_one("#welcome")
        swapped = welcome.display != empty
        welcome.display, self.query_one("#shop").display = empty, not empty
        if swapped and self.display:
            self.take_focus()

        self.query_one(Tiles).show(_tiles(shop))
        unnamed = bool(shop.totals.orders and not shop.money.currency)
        asking = ["Which currency are these sales in? Press s to say."] * unnamed
        self.query_one("#notices", Prose).show(*shop.notices(), *asking)
        now = next_step(shop)
        label, _, advice = _STEPS[now.step]
        self.query_one("#step", Button).label = f"Next: {label.lower()}"
        end = now.last_day and figures.day(now.last_day)
        self.query_one("#advice", Prose).show(advice.format(name=now.campaign, end=end))
        months = [(figures.month(month), sales) for month, sales in shop.monthly_sales.items()]
        self.query_one(Sketch).show(Timeline(_SALES, months), shop.money)
        for part in self.query("#months, Sketch"):
            part.display = bool(months)
        outlook = [outlook_sentence(scores.outlook, shop.money)] if scores else []
        self.query_one("#outlook", Points).show(outlook)
        self.query_one("#record", Points).show(track_record(scores.outlook) if scores else ())

    def take_focus(self) -> None:
        self.query_one("#start" if self.query_one("#welcome").display else "#step").focus()

    @on(Button.Pressed, "#step")
    async def _take_step(self) -> None:
        await self.screen.run_action(_STEPS[next_step(self.state.shop).step][1])

    @flow
    async def action_imports(self) -> None:
        from planner.ui.importing.flow import review_imports

        await review_imports(self.state)

    @flow
    async def action_back_up(self) -> None:
        from planner.ui.workspace.backup import back_up

        await back_up(self.state)

    @flow
    async def action_restore(self) -> None:
        from planner.ui.workspace.backup import restore

        await restore(self.state)

    @flow
    async def action_describe(self) -> None:
        from planner.ui.workspace.shop_form import describe_shop

        await describe_shop(self.state)


def _tiles(shop: Overview) -> list[tuple[str, str, str]]:
    totals = shop.totals
    first, last = totals.first_order, totals.last_order
    return [
        ("Customers", figures.count(totals.customers), ""),
        ("Orders", figures.count(totals.orders), ""),
        ("Net sales", shop.money.exact(totals.sales), ""),
        ("History", f"{figures.day(first)} to {figures.day(last)}" if first and last else "–", ""),
    ]
