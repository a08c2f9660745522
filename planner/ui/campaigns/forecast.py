"""A plan's figures, its profit curve and what it rests on."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from planner.common import figures
from planner.common.figures import Money, count
from planner.planning.results import CurvePoint, Forecast
from planner.reports.campaigns.plan import PlanWording
from planner.reports.campaigns.plan_details import details
from planner.ui.kit.blocks import Heading, Prose, Tiles
from planner.ui.kit.chart import Chart, Drawing
from planner.ui.kit.exhibits import ExhibitStack
from planner.workflows.workspace.overview import Overview


class ForecastView(VerticalScroll):
    DEFAULT_CSS = """
    ForecastView {
        padding-left: 1;
        scrollbar-gutter: stable;
        & > * { margin-right: 1; }
        #verdict { text-style: bold; }
        #notices { color: $text-warning; }
        & > Tiles, & > Heading { margin: 1 1 0 0; }
        Chart { height: 8; }
        &.-stale, &.-estimate > .detail { opacity: 45%; }
    }
    """

    forecast: Forecast | None = None

    def compose(self) -> ComposeResult:
        yield Prose(id="verdict")
        yield Prose(id="notices")
        yield Tiles()
        heading = Heading("Extra profit by contacts, best first", id="curve")
        for detail in (heading, Chart(), ExhibitStack()):
            yield detail.add_class("detail")

    def show(self, forecast: Forecast, shop: Overview, delivery: date | None) -> None:
        self.forecast, money = forecast, shop.money
        notices = () if shop.made_up else shop.notices(forecast.outlook.as_of, delivery)
        wording = PlanWording(forecast, money)
        self.remove_class("-stale", "-estimate")
        for part in self.children:
            part.display = True
        self.query_one("#verdict", Prose).show(wording.recommendation())
        self.query_one(Tiles).show((k.label, k.value, k.note) for k in wording.key_figures())
        self.query_one(Chart).show(partial(profit_curve, forecast), money.short)
        for part in self.query("#curve, Chart"):
            part.display = bool(forecast.alternatives)
        self.query_one("#notices", Prose).show(*forecast.warnings, *notices)
        self.query_one(ExhibitStack).show(details(forecast, money), money)

    def show_estimate(self, estimate: Forecast, money: Money) -> None:
        """In place of the key figures. The rest waits, greyed, for the exact plan."""
        self.forecast, wording = estimate, PlanWording(estimate, money)
        self.remove_class("-stale").add_class("-estimate")
        self.query_one("#verdict", Prose).show("An estimate. The exact figures follow…")
        tiles = self.query_one(Tiles)
        tiles.show((k.label, f"≈{k.value}", k.note) for k in wording.key_figures())
        tiles.display = True

    def turn(self, pages: int) -> None:
        self.scroll_relative(y=pages * (self.size.height - 2), animate=False)

    def say(self, message: str) -> None:
        """In place of any figures."""
        self.forecast = None
        self.remove_class("-stale")
        for part in self.children:
            part.display = False
        self.query_one("#verdict", Prose).show(message)


def profit_curve(forecast: Forecast, width: int) -> Drawing:
    """The plan's part is bright. A long fall is cut off, or it would flatten the peak."""
    curve, contacts = forecast.curve, forecast.earnings.contacts
    peak = max(curve, key=lambda point: point.profit)
    floor = -max(peak.profit, forecast.setup) / 2 if peak.profit > 0 else -float("inf")
    end = next(
        (
            p.contacts
            for p in curve
            if p.contacts > max(peak.contacts, contacts) and p.profit < floor
        ),
        curve[-1].contacts,
    )
    depths = [end * (place + 1) / width for place in range(width)]
    values = [_profit_at(curve, depth) for depth in depths]
    styles = [
        ("$error" if value < 0 else "$primary") + ("" if depth - end / width < contacts else " 40%")
        for depth, value in zip(depths, values, strict=True)
    ]
    ticks = [(0, "0"), (width, figures.count(end))]
    if contacts:
        ticks.insert(0, (max(round(contacts / end * width) - 1, 0), f"▲ {count(contacts)}"))
    return Drawing(values, styles, ticks)


def _profit_at(curve: Sequence[CurvePoint], depth: float) -> float:
    place = min(bisect_left(curve, depth, key=lambda point: point.contacts), len(curve) - 1)
    before, after = curve[max(place - 1, 0)], curve[place]
    share = (depth - before.contacts) / max(after.contacts - before.contacts, 1)
    return before.profit + share * (after.profit - before.profit)
