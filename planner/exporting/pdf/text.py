"""Text on the page. Whatever it holds is printed as text, never read as markup."""

import re
from functools import cache
from html import escape

from reportlab.lib.enums import TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Spacer

from planner.common.notation import UNBROKEN_SPACE
from planner.exporting.pdf import theme
from planner.exporting.pdf.theme import Style
from planner.exporting.pdf.typefaces import main_font, runs

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_SMALLER = (1, 0.9, 0.8, 0.7, 0.6)
# "CHF 1,200", "1 Mar 2026" and "Mar 1, 2026" each stay on one line.
_UNBROKEN = re.compile(r"\b[A-Z]{3} \d|\b(\d\d? [A-Z][a-z]{2}|[A-Z][a-z]{2} \d\d?,) \d{4}\b")


def text_width(text: str, style: Style) -> float:
    return sum(stringWidth(run.text, run.font, style.size) for run in runs(text, style.bold))


def widest_word(text: str, style: Style) -> float:
    return max(text_width(word, style) for word in _glued(text).split(" "))


def write(
    canvas: Canvas, text: str, style: Style, x: float, baseline: float, align: float = LEFT
) -> None:
    pen = canvas.beginText(x - (align and align * text_width(text, style)), baseline)
    pen.setFillColor(style.colour)
    for run in runs(text, style.bold):
        pen.setFont(run.font, style.size)
        pen.textOut(run.text)
    canvas.drawText(pen)


def shortened(text: str, style: Style, width: float) -> str:
    if text_width(text, style) <= width:
        return text
    while text and text_width(f"{text}…", style) > width:
        text = text[:-1]
    return f"{text.rstrip()}…"


class OneLine(Flowable):
    """A figure, which shrinks to fit because it must never be broken or cut."""

    def __init__(self, text: str, style: Style, align: float = LEFT) -> None:
        super().__init__()
        self.text, self.style, self.align = text, style, align

    def wrap(self, width: float, _: float) -> tuple[float, float]:
        self.width = width
        return width, self.style.leading

    def draw(self) -> None:
        style, length = self.style, text_width(self.text, self.style)
        if length > self.width:
            style, length = style.scaled(self.width / length), self.width
        baseline = self.style.leading - self.style.size
        write(self.canv, self.text, style, self.align * (self.width - length), baseline)


class _Paragraph(Paragraph):
    """Platypus asks for a paragraph's height several times, and would break it anew at each."""

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if hasattr(self, "blPara") and width == self.width:
            return self.width, self.height
        return super().wrap(width, height)


def paragraph(
    text: str, style: Style = theme.BODY, align: float = LEFT, bullet: bool = False
) -> Paragraph:
    markup = "".join(
        f'<font name="{run.font}">{escape(run.text, quote=False)}</font>'
        for run in runs(_glued(text), style.bold)
    )
    return _Paragraph(markup, _paragraph_style(style, align, bullet), "•" if bullet else None)


def within_lines(text: str, style: Style, width: float, lines: int) -> Paragraph:
    """Set smaller if it would take more."""
    for factor in _SMALLER:
        fitted = paragraph(text, style.scaled(factor))
        if round(fitted.wrap(width, 0)[1] / (factor * style.leading)) <= lines:
            break
    return fitted


def heading(title: str, note: str = "") -> list[Flowable]:
    notes = [paragraph(note, theme.NOTE)] if note else []
    return [paragraph(title, theme.HEADING), *notes, Spacer(0, 7)] if title or note else []


def _glued(text: str) -> str:
    return _UNBROKEN.sub(lambda match: match[0].replace(" ", UNBROKEN_SPACE), text)


@cache
def _paragraph_style(style: Style, align: float, bullet: bool) -> ParagraphStyle:
    return ParagraphStyle(
        "text",
        fontName=main_font(style.bold),
        fontSize=style.size,
        leading=style.leading,
        textColor=style.colour,
        alignment=TA_RIGHT if align == RIGHT else TA_LEFT,
        spaceShrinkage=0,
        leftIndent=14 * bullet,
        bulletIndent=2,
        bulletFontName=main_font(),
        bulletFontSize=1.35 * style.size,
        bulletOffsetY=-1,
        bulletColor=theme.TEAL_SOFT,
    )
