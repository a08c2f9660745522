"""Who is on the list, who is not, and why."""

from reportlab.lib.colors import Color

from planner.common import figures
from planner.common.figures import chance, count, counted
from planner.domain.segments import SEGMENTS
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Gap, Panel, Stack
from planner.exporting.pdf.sections import Section, section
from planner.exporting.pdf.table import Bar, Column, Row, explained, table
from planner.exporting.pdf.text import LEFT, Text, heading
from planner.planning.results import ExclusionReason
from planner.reports.campaigns.exclusions import Exclusions

_UNREACHABLE = (
    ExclusionReason.OPTED_OUT,
    ExclusionReason.NO_DETAILS,
    ExclusionReason.NO_CONSENT,
    ExclusionReason.UNKNOWN,
    ExclusionReason.SHARED,
)


def audience(wording: Exclusions) -> Section:
    forecast = wording.forecast
    lede = (
        f"Of {counted(forecast.customers, 'customer')}, {count(forecast.reachable)} can be "
        f"reached by {wording.channels()}. The plan contacts "
        f"{count(forecast.earnings.contacts) if forecast.sends else 'none'} of them."
    )
    segments = [_segments(wording)] if forecast.sends else []
    return section("The audience", lede, funnel(wording), *_omissions(wording), *segments)


def funnel(wording: Exclusions) -> Block:
    forecast = wording.forecast
    whole = max(forecast.customers, 1)

    def stage(name: str, customers: int, colour: Color) -> Row:
        cells = name, count(customers), Bar(0, customers / whole, colour)
        return Row(cells, theme.BODY.strong())

    def losses(remaining: int, unreachable: bool) -> list[Row]:
        steps = [
            (figures.restyled(step.why), step.customers) for step in forecast.removed if unreachable
        ]
        steps += [
            (wording.reason(part.reason), part.customers)
            for part in forecast.left_out
            if (part.reason in _UNREACHABLE) is unreachable
        ]
        rows = []
        for why, customers in steps:
            bar = Bar((remaining - customers) / whole, remaining / whole, theme.HAIRLINE)
            rows.append(Row((f"Less those {why}", count(customers), bar), theme.NOTE))
            remaining -= customers
        return rows

    contacts, chosen = forecast.earnings.contacts, forecast.earnings.contacts + forecast.holdout
    rows = [
        stage("All customers", forecast.customers, theme.GREY),
        *losses(forecast.customers, unreachable=True),
        stage("Can be reached", forecast.reachable, theme.TEAL_SOFT),
        *losses(forecast.reachable, unreachable=False),
    ]
    if forecast.holdout:
        bar = Bar(contacts / whole, chosen / whole, theme.HAIRLINE)
        name = "Less those held out at random, to measure the result"
        rows.append(Row((name, count(forecast.holdout), bar), theme.NOTE))
    if forecast.reachable:
        rows.append(stage("Contacted", contacts, theme.TEAL))
    columns = Column("", 5.6, LEFT), Column("", 1.2), Column("", 3.4)
    return Stack(heading("From all customers to the list"), table(columns, rows, give=14))


def _segments(wording: Exclusions) -> Block:
    money = wording.money
    rows = [
        Row(
            (
                explained(
                    part.segment.capitalize(), SEGMENTS.get(part.segment, ""), theme.BODY.strong()
                ),
                count(part.reachable),
                count(part.chosen),
                chance(part.p_without),
                money.whole(part.order_value),
                money.whole(part.profit),
            )
        )
        for part in wording.forecast.segments
    ]
    columns = (
        Column("Group", 3.5, LEFT),
        Column("Reachable", 1.2),
        Column("Chosen", 1.2),
        Column("Order anyway", 1.4),
        Column("Average order", 1.4),
        Column("Extra profit", 1.5),
    )
    note = (
        "“Chosen” includes the holdout. “Order anyway” is the chance of ordering within "
        f"{wording.forecast.terms.days} days with no contact."
    )
    if wording.forecast.setup:
        note += " Extra profit is before the set-up cost."
    return Stack(heading("By kind of customer", note), table(columns, rows, give=20))


def _omissions(wording: Exclusions) -> list[Block]:
    reasons = [Text(reason) for reason in wording.omissions()]
    if not reasons:
        return []
    title = Text("Why some you might expect are missing", theme.HEADING.coloured(theme.TEAL))
    return [Panel(Stack(title, *reasons, between=Gap(4)), theme.TEAL_WASH, padding=11)]
