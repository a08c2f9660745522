"""Text on the page. Whatever it holds is printed as text, never read as markup."""

import re
from html import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from planner.exporting.pdf import theme
from planner.exporting.pdf.layout import Block, Box, Gap, Stack
from planner.exporting.pdf.theme import Style
from planner.exporting.pdf.typefaces import main_font, runs

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_SMALLER = (1, 0.9, 0.8, 0.7, 0.6)
# "CHF 1,200", "1 Mar 2026" and "Mar 1, 2026" each stay on one line.
_UNBROKEN = re.compile(r"\b[A-Z]{3} \d|\b(\d\d? [A-Z][a-z]{2}|[A-Z][a-z]{2} \d\d?,) \d{4}\b")


def text_width(text: str, style: Style) -> float:
    return sum(stringWidth(run.text, run.font, style.size) for run in runs(text, style.bold))


def write(
    canvas: Canvas, text: str, style: Style, x: float, baseline: float, align: float = LEFT
) -> None:
    pen = canvas.beginText(x - align * text_width(text, style), baseline)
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


class Text(Block):
    """A paragraph. Past `lines` lines, it is set smaller."""

    def __init__(self, text: str, style: Style = theme.BODY, lines: int = 0) -> None:
        self.text, self.style, self.lines = text, style, lines
        self._by_width: dict[float, Paragraph] = {}

    def height(self, width: float) -> float:
        return self._wrapped(width).height

    def draw(self, canvas: Canvas, box: Box) -> None:
        paragraph = self._wrapped(box.width)
        paragraph.drawOn(canvas, box.left, box.top - paragraph.height)

    def _wrapped(self, width: float) -> Paragraph:
        if width not in self._by_width:
            for factor in _SMALLER:
                style = self.style.scaled(factor)
                paragraph = _paragraph(self.text, style)
                _, height = paragraph.wrap(width, 0)
                if not self.lines or round(height / style.leading) <= self.lines:
                    break
            self._by_width[width] = paragraph
        return self._by_width[width]


class Line(Block):
    """A figure, which shrinks to fit because it must never be broken or cut."""

    def __init__(self, text: str, style: Style = theme.BODY, align: float = LEFT) -> None:
        self.text, self.style, self.align = text, style, align

    def height(self, width: float) -> float:
        return self.style.leading

    def draw(self, canvas: Canvas, box: Box) -> None:
        fit = box.width / max(text_width(self.text, self.style), box.width)
        x, baseline = box.left + self.align * box.width, box.top - self.style.size
        write(canvas, self.text, self.style.scaled(fit), x, baseline, self.align)


def heading(title: str, note: str = "") -> Block:
    notes = [Text(note, theme.NOTE)] if note else []
    return Stack(Text(title, theme.HEADING), *notes, Gap(7))


def _paragraph(text: str, style: Style) -> Paragraph:
    markup = "".join(
        f'<font name="{run.font}">{_marked_up(run.text)}</font>' for run in runs(text, style.bold)
    )
    return Paragraph(
        markup,
        ParagraphStyle(
            "text",
            fontName=main_font(style.bold),
            fontSize=style.size,
            leading=style.leading,
            textColor=style.colour,
            spaceShrinkage=0,
        ),
    )


def _marked_up(text: str) -> str:
    return _UNBROKEN.sub(lambda match: match[0].replace(" ", "&nbsp;"), escape(text, quote=False))
