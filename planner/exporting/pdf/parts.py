"""What every report opens with."""

from collections.abc import Sequence

from reportlab.lib.colors import Color

from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Gap, Panel, Rule, Stack
from planner.exporting.pdf.letterhead import LetterheadBand
from planner.exporting.pdf.text import Line, Text
from planner.exporting.report import Letterhead
from planner.reports.exhibits import KeyFigure


def masthead(
    shop: Letterhead, kind: str, status: str, title: str, subject: str, facts: Sequence[str]
) -> Block:
    return Stack(
        LetterheadBand(shop, kind, status),
        Gap(6),
        Rule(theme.TEAL, 1.2),
        Gap(9, give=8),
        Text(title, theme.TITLE, lines=1),
        Gap(4),
        Text(subject),
        Text(" · ".join(facts), theme.NOTE),
    )


def statement(label: str, sentence: str, colour: Color, wash: Color) -> Block:
    eyebrow = Text(label, theme.EYEBROW.coloured(wash))
    content = Stack(eyebrow, Gap(2), Text(sentence, theme.STATEMENT, lines=3))
    return Panel(content, colour, padding=13)


def cautions(notices: Sequence[str]) -> list[Block]:
    """To go under a statement."""
    if not notices:
        return []
    lines = (Text(notice, theme.NOTE.coloured(theme.INK)) for notice in notices)
    label = Text("PLEASE NOTE", theme.EYEBROW.coloured(theme.LOSS))
    return [Gap(4), Panel(Stack(label, *lines, between=Gap(2.5)), theme.LOSS_WASH, padding=7)]


def tile(figure: KeyFigure, style: theme.Style = theme.FIGURE) -> Block:
    return Stack(
        Rule(),
        Gap(4),
        Text(figure.label, theme.NOTE.coloured(theme.INK)),
        Line(figure.value, style),
        Text(figure.note, theme.NOTE),
    )
