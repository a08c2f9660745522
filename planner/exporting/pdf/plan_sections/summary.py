"""Page one, which a stakeholder can read without the rest."""

from planner.common.exhibits import KeyFigure
from planner.common.figures import day
from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Columns, Gap, Panel, Rule, Stack, grid
from planner.exporting.pdf.plan_sections.audience import funnel
from planner.exporting.pdf.plan_sections.profit_curve import profit_curve
from planner.exporting.pdf.text import RIGHT, Line, Text, heading
from planner.exporting.report import PlanReport
from planner.planning.wording import Wording


def summary(report: PlanReport, wording: Wording) -> Block:
    forecast = report.forecast
    return Stack(
        _masthead(report),
        Stack(_recommendation(wording), *_notices(report.notices)),
        _key_figures(wording),
        profit_curve(forecast, report.money) if forecast.reachable else funnel(wording),
        _assumptions(wording),
        between=Gap(13, give=14),
    )


def status(report: PlanReport) -> str:
    return "Draft" if report.delivery is None else f"Delivery {day(report.delivery)}"


def _masthead(report: PlanReport) -> Block:
    forecast, offer = report.forecast, report.forecast.offer
    facts = (
        f"Orders up to {day(forecast.outlook.as_of)}",
        f"{forecast.terms.days}-day forecast",
        f"Prepared {day(report.prepared)}",
    )
    eyebrow = theme.NOTE.strong().coloured(theme.TEAL)
    return Stack(
        Columns(
            Text(" · ".join(filter(None, (report.shop, "Campaign plan"))), eyebrow),
            Line(status(report), eyebrow, RIGHT),
            spans=(3, 1),
        ),
        Gap(3),
        Rule(theme.TEAL, 1.2),
        Gap(9, give=8),
        Text(report.campaign, theme.TITLE, lines=1),
        Gap(4),
        Text(f"Offer: {offer.name}, by {offer.channel.label}"),
        Text(" · ".join(facts), theme.NOTE),
    )


def _recommendation(wording: Wording) -> Block:
    pays = wording.forecast.earnings.profit > 0
    label = theme.EYEBROW.coloured(theme.TEAL_WASH if pays else theme.LOSS_WASH)
    sentence = Text(wording.recommendation(), theme.STATEMENT, lines=3)
    content = Stack(Text("RECOMMENDATION", label), Gap(2), sentence)
    return Panel(content, theme.TEAL if pays else theme.LOSS, padding=13)


def _notices(notices: tuple[str, ...]) -> list[Block]:
    if not notices:
        return []
    lines = (Text(notice, theme.NOTE.coloured(theme.INK)) for notice in notices)
    label = Text("PLEASE NOTE", theme.EYEBROW.coloured(theme.LOSS))
    return [Gap(4), Panel(Stack(label, *lines, between=Gap(2.5)), theme.LOSS_WASH, padding=7)]


def _key_figures(wording: Wording) -> Block:
    forecast = wording.forecast
    profit, *others = wording.key_figures()
    tiles = [
        _tile(profit, theme.FIGURE.coloured(theme.tone(forecast.earnings.profit))),
        *(_tile(figure, theme.FIGURE) for figure in others),
    ]
    mark = "ASSUMED, NOT MEASURED" if forecast.evidence == "assumed" else forecast.evidence.upper()
    caveat = Stack(Gap(3.5), Line(mark, theme.EYEBROW.coloured(theme.TEAL), RIGHT))
    return Stack(Columns(heading("Key figures"), caveat), grid(tiles, 3, Gap(7, give=6)))


def _tile(figure: KeyFigure, style: theme.Style) -> Block:
    return Stack(
        Rule(),
        Gap(4),
        Text(figure.label, theme.NOTE.coloured(theme.INK)),
        Line(figure.value, style),
        Text(figure.note, theme.NOTE),
    )


def _assumptions(wording: Wording) -> Block:
    style = theme.NOTE.coloured(theme.INK)
    points = [Stack(Rule(), Gap(4), Text(point, style)) for point in wording.assumptions()]
    across = 3 if len(points) == 3 else 2
    return Stack(heading("What is assumed"), grid(points, across, Gap(6, give=3)))
